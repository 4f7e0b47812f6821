//! Mistakes on a command line that are better named than met later as a bad disk.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::host::files::has_extension;
use crate::machine::ROM_SOCKET_SIZE;
use crate::text::suggestion;

/// Refuses a FILE that was surely meant as something else. `tools` describes the subcommands.
pub fn check_files(files: &[PathBuf], tools: &clap::Command) -> Result<()> {
    let names = || tools.get_subcommands().map(clap::Command::get_name);
    for file in files {
        let name = file.to_string_lossy().escape_debug().to_string();
        match file.metadata() {
            Err(_) if names().any(|tool| tool == name) => {
                bail!("`{name}` must come first: einstein {name} ...")
            }
            Err(_) if name.chars().all(|c| c.is_ascii_lowercase()) => {
                bail!(
                    "{name}: there is no such file or command{}",
                    suggestion(&name, names())
                )
            }
            Ok(about) if about.is_file() && about.len() <= ROM_SOCKET_SIZE as u64 => {
                if has_extension(file, &["test"]) {
                    bail!("{name} is a script; run it with `einstein test` or --script");
                } else if has_extension(file, &["rom"]) {
                    bail!("{name} is a ROM; give it to --mos, or to --rom for the second socket");
                }
            }
            _ => {}
        }
    }
    Ok(())
}
