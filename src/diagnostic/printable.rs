//! Outside text on its way to a terminal.

/// Escapes control and invisible characters, and leaves quotes and backslashes as they are.
///
/// ```
/// assert_eq!(lurgrt::diagnostic::printable("a\\b \"c\"\n\x1b[2J"), r#"a\b "c"\n\u{1b}[2J"#);
/// ```
pub fn printable(text: &str) -> String {
    const KEPT: [char; 3] = ['"', '\'', '\\'];
    let mut escaped = String::with_capacity(text.len());
    for piece in text.split_inclusive(KEPT) {
        let body = piece.strip_suffix(KEPT).unwrap_or(piece);
        escaped.extend(body.escape_debug());
        escaped.push_str(&piece[body.len()..]);
    }
    escaped
}

/// The start of outside text, for a message.
#[cfg(feature = "host")]
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 70;
    let shown: String = text.lines().next().unwrap_or_default().chars().take(LONGEST).collect();
    printable(&shown) + if shown.len() < text.len() { "..." } else { "" }
}
