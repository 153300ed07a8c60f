//! `concise-git generate`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, Shared};
use crate::error::{Explain, Result};
use crate::output::terminal;
use crate::policy;

/// Print shell completions, the man page or the table's JSON Schema
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[arg(value_enum)]
    what: Target,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    Bash,
    Elvish,
    Fish,
    Powershell,
    Zsh,
    /// The man page, in roff
    Man,
    /// The JSON Schema of the decisions table
    Schema,
}

pub(super) fn run(args: Args, _shared: &Shared) -> Result<Exit> {
    terminal::raw_out(&match args.what {
        Target::Bash => completions(Shell::Bash),
        Target::Elvish => completions(Shell::Elvish),
        Target::Fish => completions(Shell::Fish),
        Target::Powershell => completions(Shell::PowerShell),
        Target::Zsh => completions(Shell::Zsh),
        Target::Man => man_page().explain("cannot render the man page", "Report this as a bug.")?,
        Target::Schema => policy::schema().into_bytes(),
    });
    Ok(Exit::Passed)
}

fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "concise-git", &mut script);
    script
}

/// One page for every command, since a user installs one file.
fn man_page() -> std::io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let root = clap_mangen::Man::new(Cli::command());
    root.render_title(&mut page)?;
    root.render_name_section(&mut page)?;
    root.render_synopsis_section(&mut page)?;
    root.render_description_section(&mut page)?;
    root.render_options_section(&mut page)?;
    commands(&Cli::command(), "", &mut page)?;
    root.render_extra_section(&mut page)?;
    Ok(page)
}

fn commands(parent: &clap::Command, prefix: &str, page: &mut Vec<u8>) -> std::io::Result<()> {
    for command in parent
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let name = format!("{prefix}{}", command.get_name());
        let man = clap_mangen::Man::new(command.clone().disable_help_flag(true));
        let mut sections = Vec::new();
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(format!(".SH \"{}\"\n", name.to_uppercase()).bytes());
        let lines = sections.split_inclusive(|byte| *byte == b'\n');
        page.extend(lines.filter(|line| !line.starts_with(b".SH")).flatten());
        commands(command, &format!("{name} "), page)?;
    }
    Ok(())
}
