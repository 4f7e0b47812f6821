//! The stub without a socket, for fuzzing.

use super::link::Link;
use super::packet::Decoder;
pub use super::packet::frame;
use super::{Motion, Stub};
use crate::frontend::debug_ui::DebugUi;
use crate::script::Interpreter;

/// Acts on all that a client has sent. The replies go nowhere.
pub fn converse(bytes: &[u8], interpreter: &mut Interpreter) {
    let mut ui = DebugUi::default();
    let mut stub = Stub::new(interpreter, &mut ui, Link::unconnected());
    let mut decoder = Decoder::default();
    for incoming in bytes.iter().filter_map(|&byte| decoder.take(byte)) {
        stub.receive(incoming);
        if stub.motion != Motion::Stopped {
            let _ = stub.run_a_frame();
        }
    }
}
