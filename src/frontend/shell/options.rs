//! The options of the window and the terminal.

use std::path::PathBuf;

use crate::player::{JoystickKeys, KeyMode, Speed};

/// How the machine is shown, heard and played.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Window and terminal")]
pub struct ShellOptions {
    /// Run in this terminal rather than a window
    #[arg(long)]
    pub terminal: bool,

    /// Open the window at N times 320 x 240
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=12))]
    pub scale: u8,

    /// Run at N times the true speed, or at `max` [default: 1, or `max` with --headless]
    #[arg(long, value_name = "N")]
    pub speed: Option<Speed>,

    /// Take as long over disks as the real machine does
    #[arg(long)]
    pub no_fast_load: bool,

    /// Do not open a sound device
    #[arg(long)]
    pub no_sound: bool,

    /// How the host's keys become the Einstein's
    #[arg(
        long,
        value_name = "BY",
        value_enum,
        default_value_t,
        ignore_case = true
    )]
    pub keys: KeyMode,

    /// Which keys are joysticks
    #[arg(
        long,
        value_name = "KEYS",
        value_enum,
        default_value_t,
        ignore_case = true
    )]
    pub joystick: JoystickKeys,

    /// Another disk for drive 0, which the next-disk key goes on to
    #[arg(long, value_name = "FILE")]
    pub swap: Vec<PathBuf>,

    /// Where the hot keys put screenshots, GIFs and states [default: here]
    #[arg(long, value_name = "DIR")]
    pub captures: Option<PathBuf>,

    /// Write what you do as a script that replays it exactly
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}
