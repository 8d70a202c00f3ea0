//! The bytes of some rows, before they are written.

/// Text being built. Its buffer stays initialised, so that cells can be stored as whole words.
#[derive(Default)]
pub(super) struct Text {
    buffer: Vec<u8>,
    len: usize,
    checksum: crc32fast::Hasher,
    /// The bytes that the checksum covers.
    summed: usize,
}

impl Text {
    /// At least `bytes` of space after the text. [`Self::advance`] makes some of it text.
    pub fn room(&mut self, bytes: usize) -> &mut [u8] {
        if self.buffer.len() < self.len + bytes {
            self.buffer.resize(self.len + 2 * bytes, 0);
        }
        &mut self.buffer[self.len..]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.len += bytes;
    }

    pub fn push(&mut self, text: &str) {
        self.room(text.len())[..text.len()].copy_from_slice(text.as_bytes());
        self.advance(text.len());
    }

    /// Brings the checksum up to date, while the new bytes are in this core's cache.
    pub fn sum(&mut self) {
        self.checksum.update(&self.buffer[self.summed..self.len]);
        self.summed = self.len;
    }

    /// Empties it, and adds its bytes to `checksum`.
    pub fn drain(&mut self, checksum: &mut crc32fast::Hasher) -> &[u8] {
        self.sum();
        checksum.combine(&std::mem::take(&mut self.checksum));
        self.summed = 0;
        &self.buffer[..std::mem::take(&mut self.len)]
    }
}
