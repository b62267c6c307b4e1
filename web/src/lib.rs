//! What the page and its worker share.
