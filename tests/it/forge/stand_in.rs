//! Stand-ins for gh and for a CI runner. No test contacts a server.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{BINARY, Call, FLAG_TABLE, Sandbox};

pub const ZEROS: &str = "0000000000000000000000000000000000000000";

/// Records its arguments, its stdin and any body file. With `--editor` it runs the editor as gh does.
const GH: &str = r#"
case "$1 $2" in
"alias list") cat "$HOME/aliases"; exit ;;
"config get") exit 0 ;;
esac
previous=
for argument; do
    case "$previous $argument" in
    "-F -" | "--body-file -") ;;
    "-F "* | "--body-file "*) [ "$1" = api ] || cat "$argument" > "$HOME/gh.body" ;;
    *" --editor")
        printf '\357\273\277%b' "$PREFILL" > "$HOME/typed.md"
        sh -c "$GH_EDITOR \"\$0\"" "$HOME/typed.md" || exit 1 ;;
    esac
    previous=$argument
done
printf '%s\0' "$@" > "$HOME/gh.arguments"
cat > "$HOME/gh.stdin"
echo "from gh"
exit "${GH_STATUS:-0}"
"#;

pub fn with_gh(table: &str) -> Sandbox {
    let repo = Sandbox::with_table(table);
    add_gh(&repo, "../home/bin/gh");
    repo
}

pub fn add_gh(repo: &Sandbox, path: &str) {
    repo.script(path, GH);
}

/// `concise-git gh`, with the words of a shell line.
pub fn gh(repo: &Sandbox, line: &str) -> Call {
    let _ = fs::remove_file(repo.home().join("gh.arguments"));
    let mut call = repo.call(BINARY, &["gh"]);
    call.command.args(shell_words::split(line).unwrap());
    call
}

/// The arguments that gh received, or `None` if it never ran.
pub fn sent(repo: &Sandbox) -> Option<Vec<String>> {
    let record = fs::read_to_string(repo.home().join("gh.arguments")).ok()?;
    Some(record.split_terminator('\0').map(str::to_owned).collect())
}

/// A repository whose `main` is also `origin/main`, on a new branch `topic`, and main's tip.
pub fn on_topic(more_table: &str) -> (Sandbox, String) {
    let repo = Sandbox::with_table(&format!("{more_table}\n{FLAG_TABLE}"));
    let base = repo.commit("Keep an old FLAG");
    publish(&repo, "main");
    repo.git(&["switch", "-qc", "topic"]).ok();
    (repo, base)
}

pub fn publish(repo: &Sandbox, branch: &str) {
    let name = format!("refs/remotes/origin/{branch}");
    repo.git(&["update-ref", &name, branch]).ok();
}

pub fn actions(repo: &Sandbox, name: &str, event: &Value, format: &str) -> Call {
    let path = repo.home().join("event.json");
    fs::write(&path, event.to_string()).unwrap();
    repo.call(BINARY, &["check", "--ci", "--format", format])
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_EVENT_NAME", name)
        .env("GITHUB_EVENT_PATH", path)
}

pub fn pull_request(base: &str, head: &str, title: &str, body: Option<&str>) -> Value {
    json!({"action": "opened", "pull_request": {
        "number": 7, "title": title, "body": body, "user": {"login": "someone"},
        "base": {"sha": base, "ref": "main"}, "head": {"sha": head},
    }})
}

pub fn push(branch: &str, before: &str, after: &str) -> Value {
    json!({
        "ref": format!("refs/heads/{branch}"), "before": before, "after": after,
        "repository": {"default_branch": "main"},
    })
}
