//! The `concise-git` binary.

fn main() -> std::process::ExitCode {
    concise_git::main()
}
