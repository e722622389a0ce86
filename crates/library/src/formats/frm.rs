//! The syntax of Fractint's `.frm`, and of the `frm:` blocks of a `.par`: any number of
//! `name (symmetry) [settings] { formula }`, with any text between them.

pub struct Block {
    pub name: String,
    /// Whether it is written as `frm:name`.
    pub is_marked: bool,
    /// What stood in square brackets.
    pub settings: String,
    /// With its comments, which often say who wrote it and what its parameters do.
    pub source: String,
}

/// A line's code, and its comment from the semicolon on.
pub fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find(';').unwrap_or(line.len()))
}

/// Ultra Fractal's formulas look much the same, and write `#pixel`.
pub fn is_formula(source: &str) -> bool {
    let code = source.lines().map(|line| split_comment(line).0).collect::<String>().to_ascii_lowercase();
    code.contains(':') && code.contains('=') && code.contains("pixel") && !code.contains(['#', '"'])
}

pub fn recognises(text: &str) -> bool {
    text.contains('{') && blocks(text).iter().any(|block| block.is_marked || is_formula(&block.source))
}

impl Block {
    fn new(heading: &str) -> Self {
        let heading = heading.trim();
        let marked = heading.split_at_checked(4).filter(|(mark, _)| mark.eq_ignore_ascii_case("frm:"));
        let heading = marked.map_or(heading, |(_, rest)| rest.trim_start());
        let name = heading.split(|letter: char| letter.is_whitespace() || "([".contains(letter)).next();
        let settings = heading.split_once('[').map_or("", |(_, rest)| rest.trim_end_matches(']'));
        let name = name.unwrap_or_default().chars().take(100).collect();
        Self { name, is_marked: marked.is_some(), settings: settings.into(), source: String::new() }
    }

    /// A line that ends in a backslash is joined to the next, even within a name.
    fn add(&mut self, code: &str, comment: &str, is_joined: bool) -> bool {
        let code = if is_joined || self.source.is_empty() { code.trim_start() } else { code };
        if let Some(start) = code.trim_end().strip_suffix('\\') {
            self.source.push_str(start);
            return true;
        }
        let line = format!("{code}{comment}").replace(|letter: char| letter.is_control(), " ");
        if is_joined || !line.trim().is_empty() {
            self.source.extend([line.trim_end(), "\n"]);
        }
        false
    }
}

/// One that lacks its closing brace is left out, and so are comments.
pub fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut open) = (Vec::new(), None::<Block>);
    let (mut heading, mut is_joined) = ("", false);
    for line in text.lines() {
        let (mut code, comment) = split_comment(line);
        while let Some(brace) = code.find(['{', '}']) {
            let (before, opens) = (&code[..brace], code[brace..].starts_with('{'));
            if opens {
                open = Some(Block::new(if before.trim().is_empty() { heading } else { before }));
            } else if let Some(mut block) = open.take() {
                block.add(before, "", is_joined);
                block.source.truncate(block.source.trim_end().len());
                blocks.push(block);
            }
            (code, heading, is_joined) = (&code[brace + 1..], "", false);
        }
        match &mut open {
            Some(block) => is_joined = block.add(code, comment, is_joined),
            None if code.trim().is_empty() => {}
            None => heading = code,
        }
    }
    blocks.retain(|block| !block.name.is_empty() && !block.name.eq_ignore_ascii_case("comment"));
    blocks
}
