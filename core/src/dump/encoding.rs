//! Turns chunks of a log into UTF-8. PowerShell's `2>` writes UTF-16, and a chunk may end inside a character.

const UTF16_MARK: [u8; 2] = [0xFF, 0xFE];

#[derive(Default)]
pub struct Decoder {
    /// `None` until enough bytes have come to tell.
    is_utf16: Option<bool>,
    held: Vec<u8>,
}

impl Decoder {
    pub fn feed(&mut self, chunk: &[u8], take: impl FnOnce(&[u8])) {
        if self.is_utf16 == Some(false) {
            return take(chunk);
        }
        self.held.extend_from_slice(chunk);
        if self.held.len() < UTF16_MARK.len() {
            return;
        }
        if !*self.is_utf16.get_or_insert(self.held.starts_with(&UTF16_MARK)) {
            return take(&std::mem::take(&mut self.held));
        }
        let mut units: Vec<u16> = self.held.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        units.pop_if(|last| (0xD800..0xDC00).contains(last));
        self.held.drain(..2 * units.len());
        take(String::from_utf16_lossy(&units).as_bytes());
    }
}
