//! A state as a tree of named fields.

use ciborium::Value;
use ciborium_ll::{Decoder, Header};

use super::StateError;

/// A value takes far more room in a tree than in a file. Four disks with 255 sectors on every track
/// stay below this.
pub const MOST_VALUES: usize = 8 << 20;

pub fn parse(body: &[u8]) -> Result<Value, StateError> {
    if count_values(body).ok_or(StateError::Corrupt)? > MOST_VALUES {
        return Err(StateError::TooManyValues);
    }
    ciborium::from_reader(body).map_err(|_| StateError::Corrupt)
}

fn count_values(mut body: &[u8]) -> Option<usize> {
    let mut count = 0;
    while !body.is_empty() && count <= MOST_VALUES {
        let header = Decoder::from(&mut body).pull().ok()?;
        if let Header::Bytes(Some(length)) | Header::Text(Some(length)) = header {
            body = body.get(length..)?;
        }
        count += 1;
    }
    Some(count)
}

/// The field at the end of a path of names.
pub fn field<'a>(tree: &'a mut Value, path: &[&str]) -> Option<&'a mut Value> {
    path.iter().try_fold(tree, |parent, &name| {
        let mut fields = parent.as_map_mut()?.iter_mut();
        fields.find_map(|(key, value)| (key.as_text() == Some(name)).then_some(value))
    })
}

/// Refuses a tree from a file unless it has the same fields as the one that we would write.
pub fn compare(read: &Value, known: &Value) -> Result<(), StateError> {
    match (read, known) {
        (Value::Map(read), Value::Map(known)) => {
            for (key, value) in read {
                let own = known.iter().find(|(own, _)| own == key);
                compare(
                    value,
                    &own.ok_or_else(|| StateError::UnknownField(name(key)))?.1,
                )?;
            }
            match known
                .iter()
                .find(|(own, _)| read.iter().all(|(key, _)| key != own))
            {
                Some((key, _)) => Err(StateError::Unreadable(format!(
                    "missing field `{}`",
                    name(key)
                ))),
                None => Ok(()),
            }
        }
        (Value::Array(read), Value::Array(known)) => read
            .iter()
            .zip(known)
            .try_for_each(|(item, own)| compare(item, own)),
        _ => Ok(()),
    }
}

fn name(key: &Value) -> String {
    const LONGEST: usize = 40;
    key.as_text().unwrap_or("?").chars().take(LONGEST).collect()
}
