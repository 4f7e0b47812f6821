//! Waiting, in emulated time, for something to be so.

use regex_lite::RegexBuilder;

use super::{Action, Command, action, devices, files, pictures};
use crate::clock::TStates;
use crate::host::{Captured, Screen, Session, charset};
use crate::machine::Input;
use crate::script::words::{SyntaxError, Words, quote};
use crate::script::{End, Failure};

/// The sound chip counts as sounding for this long after it last moved.
const SOUND_LINGERS: TStates = TStates::from_millis(20);
const DEFAULT_SILENCE: TStates = TStates::from_millis(200);
/// How much of a stream a failure shows.
const SHOWN_BYTES: usize = 200;

pub const COMMANDS: &[Command] = &[
    Command {
        name: "expect",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text is on the screen. \
               Like every expectation, it fails after 30 s unless told otherwise.",
        parse: |words| {
            let (patience, text) = (words.patience()?, sought_text(words)?);
            on_screen(
                patience,
                format!("{} on the screen", quote(&text)),
                move |s| s.contains(&text),
            )
        },
    },
    Command {
        name: "expect absent",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text is not on the screen.",
        parse: |words| {
            let (patience, text) = (words.patience()?, sought_text(words)?);
            let expected = format!("{} to be off the screen", quote(&text));
            on_screen(patience, expected, move |screen| !screen.contains(&text))
        },
    },
    Command {
        name: "expect regex",
        arguments: "\"PATTERN\" [within TIME]",
        help: "Run until a regular expression matches the screen. `^` and `$` match at each row.",
        parse: |words| {
            let (patience, pattern) = (words.patience()?, words.word("the pattern")?);
            let regex = RegexBuilder::new(pattern)
                .multi_line(true)
                .build()
                .map_err(SyntaxError::new)?;
            let expected = format!("the screen to match /{pattern}/");
            on_screen(patience, expected, move |screen| {
                regex.is_match(&screen.to_string())
            })
        },
    },
    Command {
        name: "expect row",
        arguments: "N \"TEXT\" [within TIME]",
        help: "Run until row N, from 0, is exactly the text. Spaces at either end are ignored.",
        parse: |words| {
            let (patience, row) = (words.patience()?, words.number::<u8>("the row")?);
            let text = charset::as_on_screen(words.text()?.trim());
            on_screen(
                patience,
                format!("row {row} to be {}", quote(&text)),
                move |screen| {
                    screen
                        .rows()
                        .get(usize::from(row))
                        .is_some_and(|shown| shown.trim() == text)
                },
            )
        },
    },
    Command {
        name: "expect screenshot",
        arguments: "FILE [within TIME]",
        help: "Run until the picture is the stored one, pixel for pixel. \
               `einstein test --update` stores the picture as it is when this line is reached.",
        parse: |words| {
            let (patience, path) = (words.patience()?, words.path()?);
            action(move |context| pictures::expect_stored(context, &path, patience))
        },
    },
    Command {
        name: "expect file",
        arguments: "[DRIVE:]NAME [\"TEXT\"] [within TIME]",
        help: "Run until the file is on the disk, and holds the text if any is given.",
        parse: files::expect_file,
    },
    Command {
        name: "expect printer",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text has been printed.",
        parse: |words| in_stream(words, "the printer", |captured| &captured.printer),
    },
    Command {
        name: "expect serial",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text has come out of the serial port, plugging in the line if need be.",
        parse: |words| {
            let expectation = in_stream(words, "the serial line", |captured| &captured.serial)?;
            action(move |context| {
                context.session().apply(Input::AttachSerial(true));
                expectation(context)
            })
        },
    },
    Command {
        name: "expect log",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the guest has written the text to the host port's log.",
        parse: |words| in_stream(words, "the log", |captured| &captured.log),
    },
    Command {
        name: "expect exit",
        arguments: "STATUS [within TIME]",
        help: "Run until the guest exits through the host port with that status.",
        parse: |words| {
            let (patience, status) = (words.patience()?, words.number("the status")?);
            action(move |context| {
                context.expect(patience, &format!("an exit with status {status}"), |run| {
                    run.exit_expected = run.end() == Some(End::Exit(status));
                    Ok(run.exit_expected)
                })
            })
        },
    },
    Command {
        name: "expect sound",
        arguments: "[within TIME]",
        help: "Run until the machine is making a sound.",
        parse: |words| {
            let patience = words.patience()?;
            action(move |context| {
                context.expect(patience, "a sound", |run| {
                    let last = run.session.machine().board().psg.last_wave();
                    Ok(last.is_some_and(|last| run.session.now() - last <= SOUND_LINGERS))
                })
            })
        },
    },
    Command {
        name: "expect silence",
        arguments: "[for TIME] [within TIME]",
        help: "Run until the machine has been silent for that long from now on: 200 ms by default.",
        parse: |words| {
            let patience = words.patience()?;
            let length = if words.keyword("for") {
                words.time()?
            } else {
                DEFAULT_SILENCE
            };
            action(move |context| {
                let start = context.now();
                context.expect(
                    patience.max(length),
                    &format!("{length} of silence"),
                    |run| Ok(silent_for(&run.session).min(run.session.now() - start) >= length),
                )
            })
        },
    },
];

/// Empty text is on every screen, so to ask for it is a mistake.
fn sought_text(words: &mut Words<'_>) -> Result<String, SyntaxError> {
    let text = words.text()?;
    if !words.is_empty() {
        let kinds = super::all().filter_map(|command| command.name.strip_prefix("expect "));
        let hint = crate::host::suggestion(&text, kinds);
        let whole = quote(&format!("{text} {}", words.rest()));
        return Err(SyntaxError(format!(
            "text with spaces needs quotes, as in {whole}{hint}"
        )));
    }
    if text.is_empty() {
        Err(SyntaxError::new("the text is empty"))
    } else {
        Ok(text)
    }
}

fn on_screen(
    patience: TStates,
    expected: String,
    holds: impl Fn(&Screen) -> bool + 'static,
) -> Result<Action, SyntaxError> {
    action(move |context| {
        context.expect(patience, &expected, |run| Ok(holds(run.session.screen())))
    })
}

/// Whether `text` is in `bytes`, where a line may end in CR LF as well as LF.
pub fn holds_text(bytes: &[u8], text: &[u8]) -> bool {
    let holds =
        |bytes: &[u8]| text.is_empty() || bytes.windows(text.len()).any(|part| part == text);
    holds(bytes)
        || holds(
            &bytes
                .iter()
                .copied()
                .filter(|&byte| byte != b'\r')
                .collect::<Vec<_>>(),
        )
}

fn in_stream(
    words: &mut Words<'_>,
    name: &'static str,
    stream: fn(&Captured) -> &Vec<u8>,
) -> Result<Action, SyntaxError> {
    let (patience, text) = (words.patience()?, devices::bytes(words)?);
    let expected = format!("{} on {name}", quote(&String::from_utf8_lossy(&text)));
    action(move |context| {
        let mut searched = None;
        let mut result = context.expect(patience, &expected, |run| {
            let bytes = stream(run.session.captured());
            Ok(searched.replace(bytes.len()) != Some(bytes.len()) && holds_text(bytes, &text))
        });
        if let Err(Failure::Unmet(unmet)) = &mut result {
            let bytes = stream(context.session().captured());
            let tail = charset::printable(&bytes[bytes.len().saturating_sub(SHOWN_BYTES)..]);
            unmet.message += &format!("; it ends with {tail:?}");
        }
        result
    })
}

fn silent_for(session: &Session) -> TStates {
    session
        .machine()
        .board()
        .psg
        .last_sound()
        .map_or(TStates::NEVER, |last| session.now() - last)
}
