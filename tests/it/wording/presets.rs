//! What each preset refuses.

use crate::sandbox::Sandbox;

const TEXTS: [(&str, &str); 6] = [
    ("chat", "Let me know if you need anything else."),
    ("praise", "The import is seamless."),
    ("jargon", "It has robust error handling."),
    ("wordy", "It sorts in order to search."),
    ("formal", "It sorts prior to a search."),
    ("plain", "It sorts the keys, so a search takes 2 ms."),
];

#[test]
fn each_preset_refuses_its_own_faults_and_no_plain_text() {
    for (preset, expected) in [
        ("minimal", "chat"),
        ("technical", "chat praise"),
        ("default", "chat praise jargon"),
        ("ryan", "chat praise jargon wordy"),
        ("ste", "wordy formal"),
        ("all", "chat praise jargon wordy formal"),
    ] {
        let repo = Sandbox::new();
        repo.run(&["init", "--preset", preset]).ok();
        let is_refused = |(_, body): &&(&str, &str)| {
            let findings = repo
                .judge("commit", format!("Sort the keys\n\n{body}"))
                .findings();
            findings.iter().any(|found| found["decision"] == "deny")
        };
        let refused: Vec<_> = TEXTS
            .iter()
            .filter(is_refused)
            .map(|(name, _)| *name)
            .collect();
        assert_eq!(refused.join(" "), expected, "{preset}");
    }
}
