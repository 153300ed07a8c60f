//! The workflows that the manual offers for copying.

use std::process::Command;

use crate::sandbox::Sandbox;

fn github_workflows() -> Vec<&'static str> {
    let blocks = include_str!("../../../docs/ci.md")
        .split("```yaml\n")
        .skip(1);
    let blocks = blocks.map(|block| block.split("```").next().unwrap());
    blocks.filter(|block| block.contains("runs-on:")).collect()
}

#[test]
#[ignore = "needs actionlint"]
fn the_github_workflows_pass_actionlint() {
    let workflows = github_workflows();
    assert!(!workflows.is_empty());
    for workflow in workflows {
        let place = Sandbox::empty();
        let path = place.write("concise.yml", workflow).path("concise.yml");
        let lint = Command::new("actionlint").arg(path).output().unwrap();
        assert!(
            lint.status.success(),
            "{}",
            String::from_utf8_lossy(&lint.stdout)
        );
    }
}
