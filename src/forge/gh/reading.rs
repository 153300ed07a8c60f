//! Finds the texts that a gh command line would send. Pure: the caller reads the files.

use serde::{Deserialize, Serialize};

use super::api;
use super::flags::{Flag, Line};
use super::table::{Asks, Role};
use crate::judge::Kind;

/// A file that the command line names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    /// The argument that ends with the path.
    pub argument: usize,
    /// As typed; `-` is standard input.
    pub path: String,
}

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.path == "-"
    }
}

/// Where a title or a body comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The last bytes of this argument.
    Argument(usize),
    /// A whole file.
    File(Input),
    /// A quoted string inside the JSON or GraphQL that this argument holds or names.
    Embedded(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub text: String,
    pub origin: Origin,
}

impl Part {
    /// The path that the text was read from, as typed.
    pub fn path(&self) -> Option<&str> {
        match &self.origin {
            Origin::File(input) if !input.is_stdin() => Some(&input.path),
            _ => None,
        }
    }

    /// The index of the argument that holds the text or names its file.
    pub fn argument(&self) -> usize {
        match self.origin {
            Origin::Argument(at) | Origin::Embedded(at) => at,
            Origin::File(ref input) => input.argument,
        }
    }
}

/// One text to judge. It has a title, a body or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    pub kind: Kind,
    pub title: Option<Part>,
    pub body: Option<Part>,
    /// The body is a whole commit message, so its first line is the subject.
    pub holds_subject: bool,
}

/// The two sides of a pull request, as the command line names them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Branches {
    /// `None` for the default branch.
    pub base: Option<String>,
    /// A branch, a number or a URL. `None` for the current branch.
    pub head: Option<String>,
}

/// What a command line sends.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// `gh pr create`, for messages.
    pub command: String,
    /// The kind that the command sends. `None` for `gh api`.
    pub kind: Option<Kind>,
    pub texts: Vec<Text>,
    /// A noun phrase for each text that is sent and cannot be seen.
    pub unseen: Vec<String>,
    /// The pull request that the texts describe, if they describe one.
    pub branches: Option<Branches>,
    /// gh may open the editor.
    pub may_edit: bool,
    /// At a terminal, gh asks for a title on a line of its own.
    pub may_ask_title: bool,
    /// This is `pr create`.
    pub creates_pr: bool,
    pub is_dry_run: bool,
    /// A flag gives the body, or says where it will come from.
    pub has_body_source: bool,
}

/// Gives a file's text, or the reason why it cannot. Only files of prose are asked for.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&Input) -> Result<String, String>;

/// Reads the arguments that follow `gh`. `None` means that the command sends no prose.
pub(crate) fn texts(arguments: &[impl AsRef<str>], read: Read<'_>) -> Option<Reading> {
    let arguments: Vec<_> = arguments.iter().map(AsRef::as_ref).collect();
    let line = Line::parse(&arguments)?;
    let mut reader = Reader {
        read,
        reading: Reading {
            command: format!("gh {}", line.name),
            kind: line.command.kind,
            ..Reading::default()
        },
    };
    match line.command.kind {
        Some(kind) => reader.flags(&line, kind),
        None => api::read(&line, &mut reader)?,
    }
    Some(reader.reading)
}

pub(super) struct Reader<'a> {
    read: Read<'a>,
    pub reading: Reading,
}

impl Reader<'_> {
    /// A file's text. One that cannot be read is named as unseen.
    pub fn file(&mut self, argument: usize, path: &str) -> Option<Part> {
        let input = Input {
            argument,
            path: path.to_owned(),
        };
        match (self.read)(&input) {
            Ok(text) => Some(Part {
                text,
                origin: Origin::File(input),
            }),
            Err(cause) => {
                let name = if input.is_stdin() { "stdin" } else { path };
                let unseen = format!("the text in {name} ({cause})");
                self.reading.unseen.push(unseen);
                None
            }
        }
    }

    pub fn push(&mut self, kind: Kind, title: Option<Part>, body: Option<Part>) {
        if title.is_some() || body.is_some() {
            self.reading.texts.push(Text {
                kind,
                title,
                body,
                holds_subject: false,
            });
        }
    }

    fn flags(&mut self, line: &Line<'_>, kind: Kind) {
        let title = line.last(Role::Title).map(literal);
        let inline = line.last(Role::Body).map(literal);
        let file = line.last(Role::BodyFile);
        let file = file.filter(|flag| !flag.value.is_empty());
        self.describe(line, title.is_some(), inline.is_some() || file.is_some());
        let body = match file {
            Some(flag) => self.file(flag.argument, flag.value),
            None => inline,
        };
        self.push(kind, title, body);
    }

    fn describe(&mut self, line: &Line<'_>, has_title: bool, has_body: bool) {
        let reading = &mut self.reading;
        let in_editor = line.last(Role::Editor).is_some();
        let mut title_is_settled = has_title || in_editor;
        reading.has_body_source = has_body || in_editor;
        for flag in &line.flags {
            let unseen = match flag.role {
                Role::Fills(_) if has_title && has_body => None,
                Role::Fills(what) | Role::Loads(what) => (!in_editor).then_some(what),
                Role::Appends(what) => Some(what),
                Role::Web => Some("what is typed in the browser"),
                _ => continue,
            };
            reading.has_body_source = true;
            title_is_settled |= matches!(flag.role, Role::Fills(_) | Role::Web);
            reading.unseen.extend(unseen.map(str::to_owned));
        }
        reading.unseen.dedup();
        let value = |role| line.last(role).map(|flag| flag.value);
        let head = value(Role::Head).or(line.operands.first().copied());
        let describes_pr = matches!(reading.kind, Some(Kind::Pr | Kind::Commit));
        reading.branches = (describes_pr && line.name != "pr revert").then(|| Branches {
            base: value(Role::Base).map(str::to_owned),
            head: head.map(str::to_owned),
        });
        reading.is_dry_run = value(Role::DryRun).is_some();
        reading.creates_pr = line.command.names.contains(&"pr create");
        reading.may_edit = line.command.asks != Asks::Never;
        reading.may_ask_title = match line.command.asks {
            Asks::MissingTitle => !title_is_settled,
            Asks::TitleIfBare => line.is_bare,
            Asks::Never | Asks::Body => false,
        };
    }
}

pub(super) fn literal(flag: Flag<'_>) -> Part {
    Part {
        text: flag.value.to_owned(),
        origin: Origin::Argument(flag.argument),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(line: &str) -> Option<Reading> {
        let mut read = |input: &Input| match input.path.as_str() {
            "-" => Ok("piped".to_owned()),
            "b.md" => Ok("filed".to_owned()),
            "review.json" => Ok(r#"{"body":"a","comments":[{"path":"x","body":"b"}]}"#.to_owned()),
            "query.json" => Ok(r#"{"query":"mutation($i:I!){createIssue(input:$i){x}}",
                "variables":{"i":{"title":"t","body":"b"}}}"#
                .to_owned()),
            "secret" => panic!("a secret was read"),
            _ => Err("no such file".to_owned()),
        };
        texts(&shell_words::split(line).unwrap(), &mut read)
    }

    fn found(line: &str) -> String {
        let show = |part: &Option<Part>| part.clone().map_or("_".to_owned(), |part| part.text);
        let texts = reading(line).unwrap_or_default().texts;
        let texts = texts
            .iter()
            .map(|text| format!("{:?} {} {}", text.kind, show(&text.title), show(&text.body)));
        texts.collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn every_spelling_of_a_flag_is_read() {
        for line in [
            "pr create -t T -b B",
            "pr new --title T --body B",
            "pr create --title=T --body=B",
            "pr create -tT -b=B",
            "pr create -dt T -dbB",
            "pr create -b old -t T -b B",
            "pr -R o/r create -t T -b B",
            "--title T pr create --label --body -b B",
            "pr edit -t T -b B -- -b",
        ] {
            assert_eq!(found(line), "Pr T B", "{line}");
        }
    }

    #[test]
    fn each_command_has_its_kind() {
        for (line, expected) in [
            ("pr create -b inline -F b.md", "Pr _ filed"),
            ("pr review 1 -c -b B", "ReviewReply _ B"),
            ("pr close 1 -c B", "ReviewReply _ B"),
            ("pr comment 1 -b --help", "ReviewReply _ --help"),
            ("pr merge -st S -F -", "Commit S piped"),
            ("issue edit 1 -t T", "Issue T _"),
            ("release create v1 -t T -n N a.zip", "Release T N"),
            ("project item-create -t '{{.id}}' --title T", "Issue T _"),
        ] {
            assert_eq!(found(line), expected, "{line}");
        }
    }

    #[test]
    fn api_calls_are_read_by_endpoint() {
        for (line, expected) in [
            ("repos/o/r/pulls -f title=T -F body=@b.md", "Pr T filed"),
            ("/repos/o/pulls/issues/1 -XPATCH -f body=@x", "Issue _ @x"),
            (
                "repos/$R/issues/1/comments -Fbody=@-",
                "ReviewReply _ piped",
            ),
            ("repos/o/r/releases?a=b -f name=T -f body=B", "Release T B"),
            ("repos/o/r/pulls/1/merge -f commit_title=T", "Commit T _"),
            (
                "repos/o/r/pulls/1/reviews --input review.json",
                "ReviewReply _ a; ReviewReply _ b",
            ),
            (
                "repos/o/r/pulls/1/reviews -f comments[][body]=a -F comments[][path]=@secret",
                "ReviewReply _ a",
            ),
            (
                "graphql -f query='mutation($x:S){addComment(input:{body:$x}){id}}' -f x=B",
                "ReviewReply _ B",
            ),
            (
                r#"graphql -f query='mutation{createIssue(input:{title:"a\"b",body:"""c"""}){body}}'"#,
                "Issue a\"b c",
            ),
            ("graphql --input query.json", "Issue t b"),
        ] {
            assert_eq!(found(&format!("api {line}")), expected, "{line}");
        }
    }

    #[test]
    fn other_commands_are_not_read() {
        for line in [
            "",
            "secret set KEY -b value",
            "variable set KEY --body value",
            "pr view 1 -c",
            "pr create -F secret --help",
            "api -X PUT repos/o/r/actions/secrets/KEY --input secret",
            "api -X GET repos/o/r/issues -F body=@secret",
            "api graphql -f query='{viewer{login}}' -F body=@secret",
        ] {
            assert!(reading(line).is_none(), "{line}");
        }
    }

    #[test]
    fn text_out_of_sight_is_named() {
        for (line, expected) in [
            ("pr create --fill", "from the commits"),
            ("pr create -t T -F gone.md", "gone.md (no such file)"),
            ("issue create -w", "browser"),
            ("release create v1 -n N --generate-notes", "generates"),
            ("api repos/o/r/issues --input b.md", "not JSON"),
        ] {
            let unseen = reading(line).unwrap().unseen.join("; ");
            assert!(unseen.contains(expected), "{line}: {unseen}");
        }
        for line in ["pr create -f -t T -b B", "pr create --fill=false"] {
            assert_eq!(reading(line).unwrap().unseen, [""; 0], "{line}");
        }
    }
}
