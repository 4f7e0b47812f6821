//! What a GDB client sends.

use super::{RUNNING, resume};
use crate::frontend::gdb::offline;

const PACKETS: [&str; 4] = [
    "qSupported:xmlRegisters=z80\nqXfer:features:read:target.xml:0,3fff\n?\ng\np5\nqAttached",
    "m100,20\nM8000,2:18fe\nP5=0080\nG0001020304050607080910111213141516171819202122232425\ns\ni",
    "Z0,105,1\nZ1,38,1\nZ2,fb8c,6\nZ4,ffff,2\nc\nbs\nbc\nz0,105,1\nc100\nD",
    "qRcmd,62616e6b20726f6d\nZ3,0,10\nm0,4\nqRcmd,73746570\nk",
];

/// Conversations in both of the forms that [`check`] takes.
pub fn seeds() -> Vec<Vec<u8>> {
    let framed = PACKETS.map(|packets| framed(packets.as_bytes()));
    [PACKETS.map(Vec::from), framed].concat()
}

/// Sends `data` as it is and then a packet a line, since few mutations keep a checksum right.
pub fn check(data: &[u8]) {
    offline::converse(&[data, &framed(data)].concat(), &mut resume(&RUNNING));
}

fn framed(lines: &[u8]) -> Vec<u8> {
    let lines = String::from_utf8_lossy(lines);
    lines.lines().map(offline::frame).collect::<String>().into()
}
