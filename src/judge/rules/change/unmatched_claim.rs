use super::mention::paths;
use crate::judge::{ChangedFile, Context, FileRole, Hit};
use crate::text::Role;

/// Parts of a path that may mean tests or docs in a layout that the file roles do not know.
const TEST_HINTS: &[&str] = &[
    "test",
    "spec",
    "e2e",
    "fixture",
    "snap",
    "playground",
    "bench",
    "eval",
    "workflows",
];
const DOC_HINTS: &[&str] = &[
    "doc", "readme", "guide", "manual", "site", "example", "help", "man/", ".ipynb", ".html",
];

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut judged = Vec::new();
    for hit in cx.hits {
        let claim = hit.pattern.tag;
        if judged.contains(&claim) || !is_claimed(cx, hit) {
            continue;
        }
        judged.push(claim);
        let Some((change, files)) = cx
            .change()
            .and_then(|change| Some((change, change.files()?)))
        else {
            return;
        };
        // An empty diff rewords or marks something, and says nothing about the work.
        let lacks = |bears_out: fn(&ChangedFile) -> bool| {
            !files.is_empty()
                && !files.iter().any(bears_out)
                && !change.amended().iter().any(bears_out)
        };
        let found = match claim {
            "tests" => lacks(is_test).then(|| "The change touches no test.".to_owned()),
            "docs" => lacks(is_doc).then(|| "The change touches no documentation.".to_owned()),
            _ => files
                .iter()
                .find(|file| is_code(file))
                .map(|file| format!("The change edits code in {}.", file.path)),
        };
        if let Some(found) = found {
            cx.explain(hit.span(), found);
        }
    }
}

/// Whether the words open a clause about this change, and are no plan, condition or empty checkbox.
fn is_claimed(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let is_unchecked = hit
        .block
        .item()
        .is_some_and(|item| item.checked == Some(false));
    if is_unchecked || matches!(hit.block.role, Role::Heading(_)) {
        return false;
    }
    match hit.pattern.tag {
        // One bullet of a squashed list speaks only for its own commit.
        "docs-only" => hit.block.item().is_none() && !hit.block.nested,
        _ => {
            cx.list("clause").ends_at(hit.sentence, hit.range.start)
                && !cx.list("not-done").is_in(&hit.sentence[..hit.range.end])
        }
    }
}

fn hints(file: &ChangedFile, hints: &[&str]) -> bool {
    paths(file)
        .map(str::to_ascii_lowercase)
        .any(|path| hints.iter().any(|hint| path.contains(hint)))
}

fn is_test(file: &ChangedFile) -> bool {
    file.role == FileRole::Test || file.touches_tests || hints(file, TEST_HINTS)
}

fn is_doc(file: &ChangedFile) -> bool {
    matches!(file.role, FileRole::Doc | FileRole::Changelog)
        || file.touches_docs
        || (file.role == FileRole::Source && !file.touches_code)
        || hints(file, DOC_HINTS)
}

fn is_code(file: &ChangedFile) -> bool {
    file.role == FileRole::Source && file.touches_code && !hints(file, DOC_HINTS)
}
