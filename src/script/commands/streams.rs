//! Expectations on what has been printed, sent and logged.

use super::Flag::Checks;
use super::{Action, Command, action, devices};
use crate::guest::charset;
use crate::machine::Input;
use crate::script::words::{SyntaxError, Words, quote};
use crate::session::{Captured, Stream};

/// How much of a stream a failure shows.
const SHOWN_BYTES: usize = 200;

pub const COMMANDS: &[Command] = &[
    Command {
        name: "expect printer",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text has been printed.",
        flags: &[Checks],
        parse: |words| in_stream(words, "the printer", |captured| &captured.printer),
    },
    Command {
        name: "expect serial",
        arguments: "\"TEXT\" [within TIME]",
        help: "Run until the text has come out of the serial port, plugging in the line if need be.",
        flags: &[Checks],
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
        flags: &[Checks],
        parse: |words| in_stream(words, "the log", |captured| &captured.log),
    },
];

/// Looks for text in bytes that come a few at a time. A line may end in CR LF as well as LF.
pub struct Search<'a> {
    text: &'a [u8],
    /// The latest bytes, in which a match may have begun: as they came, and without their CRs.
    tails: [Vec<u8>; 2],
}

impl<'a> Search<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            tails: Default::default(),
        }
    }

    /// Whether these bytes complete the text.
    pub fn is_ended_by(&mut self, bytes: &[u8]) -> bool {
        if bytes.is_empty() {
            return self.text.is_empty();
        }
        self.tails[0].extend(bytes);
        self.tails[1].extend(bytes.iter().filter(|&&byte| byte != b'\r'));
        self.tails.iter_mut().any(|tail| {
            let is_found = memchr::memmem::find(tail, self.text).is_some();
            tail.drain(..tail.len().saturating_sub(self.text.len()));
            is_found
        })
    }
}

fn in_stream(
    words: &mut Words<'_>,
    name: &'static str,
    stream: fn(&Captured) -> &Stream,
) -> Result<Action, SyntaxError> {
    let (timeout, text) = (words.timeout()?, devices::bytes(words)?);
    let expected = format!("{} on {name}", quote(&String::from_utf8_lossy(&text)));
    action(move |context| {
        let (mut search, mut searched) = (Search::new(&text), 0);
        let result = context.expect(timeout, &expected, |runner| {
            let stream = stream(runner.session.captured());
            search.is_ended_by(stream.since(std::mem::replace(&mut searched, stream.position())))
        });
        result.map_err(|failure| {
            let bytes = stream(context.session().captured()).bytes();
            let tail = &bytes[bytes.len().saturating_sub(SHOWN_BYTES)..];
            failure.with_detail(|| format!("it ends with {:?}", charset::printable(tail)))
        })
    })
}
