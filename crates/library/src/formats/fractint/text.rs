//! A formula's text, to which an entry's settings add statements. What its author wrote stays as it is.

use std::ops::Range;

use crate::formats::frm::split_comment;

pub struct Text {
    /// Before the colon.
    start: String,
    step: String,
}

/// In lower case and with spaces for its comments, so that every byte keeps its place.
pub fn code(text: &str) -> String {
    let line = |line| {
        let (code, comment) = split_comment(line);
        code.to_ascii_lowercase() + &" ".repeat(comment.len())
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Without the space round them.
fn statements(code: &str) -> Vec<Range<usize>> {
    let (mut statements, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, letter) in code.char_indices().chain([(code.len(), '\n')]) {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        if depth <= 0 && matches!(letter, ',' | '\n') {
            let text = &code[start..place];
            let first = place - text.trim_start().len();
            statements.extend((first < place).then(|| first..start + text.trim_end().len()));
            start = place + 1;
        }
    }
    statements
}

/// `if`, `elseif`, `else` or `endif`, if the statement is one of those.
fn keyword(statement: &str) -> Option<&str> {
    let word = statement.split(|letter: char| !is_in_name(letter)).next()?;
    ["if", "elseif", "else", "endif"].contains(&word).then_some(word)
}

impl Text {
    /// Fractint repeats all of a text that has no colon.
    pub fn new(source: &str) -> Self {
        let (start, step) =
            code(source).find(':').map_or(("", source), |colon| (&source[..colon], &source[colon + 1..]));
        Self { start: start.into(), step: step.into() }
    }

    fn code(&self) -> String {
        code(&self.source())
    }

    /// What follows each place where the variable is written.
    fn after<'c>(code: &'c str, variable: &'c str) -> impl Iterator<Item = &'c str> {
        let is_whole = |(before, after): &(&str, &str)| !before.ends_with(is_in_name) && !after.starts_with(is_in_name);
        let sides = code.match_indices(variable).map(|(place, name)| (&code[..place], &code[place + name.len()..]));
        sides.filter(is_whole).map(|(_, after)| after.trim_start_matches(' '))
    }

    pub fn mentions(&self, variable: &str) -> bool {
        Self::after(&self.code(), variable).next().is_some()
    }

    pub fn assigns(&self, variable: &str) -> bool {
        Self::after(&self.code(), variable).any(|after| after.starts_with('=') && !after.starts_with("=="))
    }

    pub fn begin_with(&mut self, statements: &str) {
        self.start = format!("{statements}\n{}", self.start);
    }

    pub fn add_to_start(&mut self, statements: &str) {
        self.start = format!("{}\n{statements}", self.start.trim_end());
    }

    /// The old test's value goes into `variable`, and the last of the `statements` is the new test.
    pub fn add_to_step(&mut self, variable: &str, added: &str) {
        let code = code(&self.step);
        let statements = statements(&code);
        let keywords: Vec<_> = statements.iter().map(|range| keyword(&code[range.clone()])).collect();
        // The test is the last statement to be run, so in a closing `if` it is the last of each branch.
        let mut depth = 0;
        for (index, range) in statements.iter().enumerate().rev() {
            let ends_branch = keywords.get(index + 1).is_none_or(|next| next.is_some_and(|word| word != "if"));
            depth += i32::from(keywords[index] == Some("endif")) - i32::from(keywords[index] == Some("if"));
            if keywords[index].is_none() && ends_branch {
                self.step.insert(range.end, ')');
                self.step.insert_str(range.start, &format!("{variable} = ("));
            } else if depth == 0 {
                self.step.insert_str(range.start, &format!("{variable} = 0\n"));
            }
            if depth <= 0 {
                break;
            }
        }
        self.step = format!("{}\n{added}", self.step.trim_end());
    }

    pub fn source(&self) -> String {
        format!("{}:{}", self.start, self.step)
    }
}
