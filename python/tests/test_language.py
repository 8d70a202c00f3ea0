"""The claim language against Python itself, on seeded random expressions."""

import itertools
import math
import random

import grundy

# By the type of their value. N, L, S and T stand for a number, a list, a set and a text; X for any.
FORMS = {
    "N": (
        "0|1|2|-3|7|True|False",
        "N + N; N - N; N * N; N // N; N % N; N ** 2; N << 2; N >> N; N & N; N | N; N ^ N; -N; ~N; abs(N); not X; "
        "N < N <= N; N == N; L == L; L < L; S <= S; S < S; S > S; S == S; T < T; N in L; N not in S; T in T; N and N; "
        "N or N; N if X else N; len(L); len(S); len(T); sum(L); sum(S); sum(L, N); prod(L); min(L); max(S); max(N, N); "
        "min(L, default=N); any(L); all(x > N for x in L); L[N]; L.count(N); T.count(T); int(N); int(T); int(T, 2); "
        "gcd(N, N); isqrt(N); N in range(N, N, N)",
    ),
    "L": (
        "[]|[1]|[3, 1, 2]|[0, 0, -1, 5]",
        "[N, N]; L + L; L * N; N * L; L[N:]; L[:N]; L[N:N:N]; L[::-1]; sorted(L); sorted(S); list(reversed(L)); "
        "list(range(N)); list(range(N, N, N)); [x * N for x in L if x != N]; [x + y for x in L for y in L]; L or L; "
        "[i * x for i, x in enumerate(L, N)]; [x - y * z for x, y, z in zip(L, L, L)]; sum([L, L], L); "
        "[x - y for x, y in combinations(L, 2)]",
    ),
    "S": ("set()|{1}|{1, 2}|{0, 2, 7}", "{N, N}; set(L); S | S; S & S; S - S; S ^ S; {x % 3 for x in S}"),
    "T": ("''|'1'|'10'|'+-'|' -3'", "T + T; T * N; N * T; T[N]; T[N:]; T[::-1]; max(T)"),
}
NAMES = {"combinations": itertools.combinations, "gcd": math.gcd, "isqrt": math.isqrt, "prod": math.prod}


def expression(generator, kind, depth):
    leaves, forms = FORMS[generator.choice("NLST") if kind == "X" else kind]
    if depth == 0 or generator.random() < 0.2:
        return f"({generator.choice(leaves.split('|'))})"
    form = generator.choice(forms.split("; "))
    return f"({''.join(expression(generator, part, depth - 1) if part in 'NLSTX' else part for part in form)})"


def in_python(text):
    try:
        value = eval(text, dict(NAMES))
    except (ArithmeticError, IndexError, ValueError):
        return "an error"
    return [sorted(value) if isinstance(value, set) else value]


def in_grundy(text):
    try:
        return grundy.table("kayles", max=0, threads=1, select=f"v=[{text}]")["v"][0]
    except grundy.InputError:
        return "an error"


def test_an_expression_has_pythons_value_or_pythons_error():
    generator = random.Random(6)
    values = 0
    for _ in range(4000):
        text = expression(generator, "X", 3)
        expected = in_python(text)
        assert in_grundy(text) == expected, text
        values += expected != "an error"
    assert values > 2500
