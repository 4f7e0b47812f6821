//! `einstein completions` and `einstein manual`: the files that go with an installed command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::frontend::console::Console;
use crate::host::FileError;
use crate::script::Driver;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  einstein completions bash > ~/.local/share/bash-completion/completions/einstein
  einstein completions fish > ~/.config/fish/completions/einstein.fish";

const MANUAL_EXAMPLES: &str = "\
Examples:
  einstein manual | man -l -
  einstein manual ~/.local/share/man/man1";

/// Print the script that has a shell complete this command's arguments
#[derive(Debug, clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell that is to read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// Print the manual page, or install the pages of all the commands
#[derive(Debug, clap::Args)]
#[command(after_help = MANUAL_EXAMPLES)]
pub struct ManualArgs {
    /// Write a page for each command in this folder
    folder: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, mut command: Command) -> Result<ExitCode> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    print(&script)
}

pub fn manual(args: ManualArgs, command: Command) -> Result<ExitCode> {
    let command = command.disable_help_subcommand(true);
    if let Some(folder) = args.folder {
        write_pages(command, &folder).map_err(|error| FileError::new(&folder, error))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut page = Vec::new();
    Man::new(command).render(&mut page)?;
    print(&page)
}

fn write_pages(command: Command, folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(command, folder)
}

fn print(text: &[u8]) -> Result<ExitCode> {
    let mut console = Console::default();
    console.print(&String::from_utf8_lossy(text));
    console.finish()?;
    Ok(ExitCode::SUCCESS)
}
