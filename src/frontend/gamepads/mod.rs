//! The computer's gamepads, which may be plugged in at any time.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod system;

pub use self::system::Gamepads;
