use std::process::Stdio;

use crate::support::{EINSTEIN, Folder, output, signal, wait_for_text, wait_until};

/// A shell in a private tmux, which runs the emulator and then reports on the terminal.
struct Terminal(Folder);

impl Terminal {
    fn start(arguments: &str) -> Self {
        let terminal = Self(Folder::new());
        let emulator =
            format!("sh -c 'echo $$ >pid; exec \"$0\" \"$@\"' '{EINSTEIN}' {arguments} --no-sound");
        let script = format!(
            "stty -g >before; {emulator}; status=$?; stty -g >after; echo \"status $status\"; read _"
        );
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "sh",
            "-c",
            &script,
        ]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        output(
            self.0
                .command("tmux")
                .args(["-u", "-f", "/dev/null", "-S", "tmux.socket"])
                .args(arguments),
        )
    }

    #[track_caller]
    fn expect(&self, text: &str) -> String {
        wait_for_text(text, || self.tmux(&["capture-pane", "-p"]))
    }

    #[track_caller]
    fn expect_restored(&self, status: u8) {
        self.expect(&format!("status {status}"));
        assert_eq!(self.0.read("before"), self.0.read("after"));
        assert_eq!(
            self.tmux(&[
                "display",
                "-p",
                "#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag}"
            ]),
            "0 1 1 0\n"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn with_no_display_the_colony_scrolls_in_the_terminal() {
    let terminal = Terminal::start("");
    terminal.expect("Press any key to start");
    terminal.tmux(&["send-keys", "Space"]);
    let top_line = || {
        terminal
            .expect("**")
            .lines()
            .next()
            .unwrap()
            .chars()
            .take(40)
            .collect::<String>()
    };
    let first = top_line();
    wait_until("the top line to scroll away", || top_line() != first);
    terminal.tmux(&["send-keys", "C-c", "C-c"]);
    terminal.expect_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn keys_and_pastes_reach_the_prompt_and_the_menu_quits() {
    let terminal = Terminal::start("--terminal DOS.DSK");
    terminal.expect("0:");
    terminal.tmux(&["send-keys", "dir", "Enter", "a-100*x", "BSpace", "?"]);
    terminal.expect("0:A-100*?");
    terminal.tmux(&["set-buffer", "Pasted", ";", "paste-buffer", "-p"]);
    terminal.expect("?Pasted");
    terminal.tmux(&["send-keys", "F12"]);
    terminal.expect("Q  Quit");
    terminal.tmux(&["send-keys", "q"]);
    terminal.expect_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_menu_opens_a_disk_and_the_mouse_chooses_its_program() {
    let terminal = Terminal::start("DOS.DSK");
    terminal.expect("0:");
    terminal.0.disk("GAMES.DSK", &["ONE", "TWO"]);
    terminal.tmux(&["send-keys", "F12", "Enter"]);
    terminal.expect("GAMES.DSK");
    terminal.tmux(&["send-keys", "g", "Enter"]);
    terminal.expect("DOS prompt");
    // The left button, at column 10 of the fourth row.
    terminal.tmux(&["send-keys", "-l", "\x1B[<0;10;4M"]);
    terminal.expect("I am TWO");
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_signal_a_failure_and_the_time_limit() {
    let terminal = Terminal::start("DOS.DSK");
    terminal.expect("0:");
    signal(terminal.0.read("pid").trim(), "TERM");
    terminal.expect_restored(0);

    let failed = Terminal::start("DOS.DSK -e 'expect \"never\" within 1s'");
    failed.expect_restored(1);
    assert!(
        failed
            .tmux(&["capture-pane", "-p", "-S", "-50"])
            .contains("\"never\"")
    );
    Terminal::start("DOS.DSK --seconds 1").expect_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn a_hang_up_ends_the_run_and_saves_the_disk() {
    let terminal = Terminal::start("DOS.DSK");
    terminal.expect("0:");
    terminal.tmux(&["send-keys", "save 1 new.com", "Enter", "done"]);
    terminal.expect("0:DONE");
    let status = format!("/proc/{}/status", terminal.0.read("pid").trim());
    terminal.tmux(&["kill-server"]);
    wait_until("the exit", || {
        std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie"))
    });
    assert!(output(terminal.0.command(EINSTEIN).args(["disk", "ls", "DOS.DSK"])).contains("NEW"));
}

#[test]
fn with_neither_a_display_nor_a_terminal_the_error_gives_the_headless_command() {
    let ran = Folder::new()
        .command(EINSTEIN)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    let error = String::from_utf8(ran.stderr).unwrap();
    assert_eq!((ran.status.code(), error.lines().count()), (Some(2), 1));
    assert!(error.contains("einstein --headless"), "{error}");
}

#[test]
#[ignore = "needs tmux"]
fn an_interrupt_returns_to_the_debuggers_prompt() {
    let terminal = Terminal::start("debug --headless");
    terminal.expect("(einstein)");
    let announce = r#"break interrupt once log "\x52unning""#;
    terminal.tmux(&["send-keys", announce, "Enter", "continue", "Enter"]);
    terminal.expect("Running");
    signal(terminal.0.read("pid").trim(), "INT");
    terminal.expect("Interrupted.");
    terminal.tmux(&["send-keys", "quit", "Enter"]);
    terminal.expect_restored(0);
}
