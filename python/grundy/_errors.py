"""The exceptions. Each message names the cause and the way out."""


class GrundyError(Exception):
    """The base of all of them."""


class InputError(GrundyError, ValueError):
    """A game, position, formula, option or file that makes no sense."""


class LimitError(GrundyError):
    """Work past a limit on rows, time, memory or disk."""


class FileError(GrundyError, OSError):
    """A failed read or write."""


class SweepError(GrundyError):
    """Some games of a sweep failed. The rest are done, and the folder is complete."""


class VersionError(GrundyError):
    """A worker of a cluster has another version of grundy, or none."""
