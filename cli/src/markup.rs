//! Keeps users' text as text in HTML and XML.

/// `text`, fit for an element or a quoted attribute. XML has no way to write most control characters.
pub fn escape(text: &str) -> String {
    let is_forbidden =
        |letter: char| letter.is_control() && !"\n\t".contains(letter) || matches!(letter, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&text.replace(is_forbidden, "\u{fffd}")).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_and_controls_are_disarmed() {
        assert_eq!(super::escape("<a b=\"'\">&\u{1b}"), "&lt;a b=&quot;&#x27;&quot;&gt;&amp;\u{fffd}");
    }
}
