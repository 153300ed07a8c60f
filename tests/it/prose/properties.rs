use concise_git::judge::{self, Decision, Facts, Kind, Text};
use concise_git::policy::Policy;

use super::TABLE;

const PARTS: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    " ",
    " ",
    "    ",
    "\t",
    "\r\n",
    "`",
    "```",
    "~~~",
    "[",
    "](",
    ")",
    "]",
    "> ",
    "- ",
    "* ",
    "1. ",
    "# ",
    "**",
    "_",
    "\"",
    "'",
    "\u{201c}",
    "\u{201d}",
    "<",
    ">",
    "<!--",
    "-->",
    "<code>",
    "</code>",
    "<details>",
    "</details>",
    "<Tab>",
    "{",
    "}",
    "|",
    "---",
    "====",
    "::",
    ".. ",
    ":a:",
    "// ",
    "/* ",
    " */",
    ".",
    ":",
    "\u{2014}",
    "\u{e9}",
    "\u{65e5}",
    "\u{130}",
    "\u{200b}",
    "\u{1f680}",
    "\0",
    "&amp;",
    "https://a.b",
    "FLAG",
    "two",
    "words",
    "Summary",
    "in order to",
    "all tests pass",
    "concise-ignore",
    "Signed-off-by: a",
    "fixup! ",
];

#[test]
fn any_text_is_judged_and_every_match_stands_at_its_position() {
    let mut settings = Policy::parse(TABLE, "table").unwrap().settings().clone();
    judge::rules()
        .iter()
        .for_each(|rule| settings.decide(rule.name, Decision::Advise).unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    let mut checked = 0;
    for _ in 0..1500 {
        let source: String = (0..random.usize(..40))
            .map(|_| PARTS[random.usize(..PARTS.len())])
            .collect();
        let files = ["a.md", "a.mdx", "a.rst", "a.adoc", "a.txt", "a.rs"]
            .map(|path| Text::file(path, &source));
        let messages = Kind::ALL
            .iter()
            .map(|kind| Text::new(*kind, "message", &source));
        let plain = source.replace("\r\n", "\n");
        let lines: Vec<&str> = plain.split('\n').collect();
        for text in files.into_iter().flatten().chain(messages) {
            for finding in judge::judge(&text, &Facts::default(), &settings).findings {
                let there: String = lines[finding.line - 1]
                    .chars()
                    .skip(finding.column - 1)
                    .collect();
                assert!(
                    there.starts_with(finding.matched.split('\n').next().unwrap()),
                    "{text:?}\n{finding:?}"
                );
                assert!(
                    (finding.line, finding.column) <= (finding.end_line, finding.end_column),
                    "{finding:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 1000);
}
