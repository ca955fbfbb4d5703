//! Reads a document, and remembers which of its parts were looked at. Keys match in any letter case.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::Value;

use crate::Fault;

const MOST_NAMED: usize = 100;

#[derive(Clone)]
pub(crate) struct Fields<'a> {
    value: &'a Value,
    /// Such as `nodes[0].windows`.
    pub path: String,
    used: Rc<RefCell<BTreeSet<*const Value>>>,
}

impl<'a> Fields<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self { value, path: String::new(), used: Rc::default() }
    }

    fn find(&self, key: &str) -> Option<&'a Value> {
        let mut entries = self.value.as_object()?.iter();
        entries.find(|(name, value)| name.eq_ignore_ascii_case(key) && !value.is_null()).map(|(_, value)| value)
    }

    /// It does not count as a use.
    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        let value = self.find(key)?;
        self.used.borrow_mut().insert(value);
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        Some(Self { value, path, used: self.used.clone() })
    }

    pub fn need(&self, key: &str) -> Result<Self, Fault> {
        self.get(key).ok_or_else(|| self.fault(format!("has no `{key}`")))
    }

    /// What is under a key, be it a list, one item or nothing.
    pub fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else { return Vec::new() };
        let Some(items) = list.value.as_array() else { return vec![list] };
        let item = |(index, value)| Self { value, path: format!("{}[{index}]", list.path), used: self.used.clone() };
        items.iter().enumerate().map(item).collect()
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        if self.path.is_empty() { format!("it {cause}") } else { format!("`{}` {cause}", self.path) }.into()
    }

    pub fn text(&self) -> String {
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), |text| text.trim().to_owned());
        text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(400).collect()
    }

    pub fn as_number(&self) -> Result<f64, Fault> {
        let number = self.text().parse().ok().filter(|number: &f64| number.abs() < 1e9);
        number.ok_or_else(|| self.fault(format!("must be a number, with a point for decimals, not {}", self.value)))
    }

    pub fn number(&self, key: &str) -> Result<f64, Fault> {
        self.need(key)?.as_number()
    }

    pub fn number_or(&self, key: &str, usual: f64) -> Result<f64, Fault> {
        self.get(key).map_or(Ok(usual), |field| field.as_number())
    }

    pub fn numbers<const N: usize>(&self, keys: [&str; N]) -> Result<[f64; N], Fault> {
        let mut numbers = [0.0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.number(key)?;
        }
        Ok(numbers)
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, Fault> {
        let read = |field: Self| match field.text().to_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            other => Err(field.fault(format!("must be true or false, not {other}"))),
        };
        self.get(key).map(read).transpose()
    }

    /// A note that names all that was not looked at. A key that is used in other items of its list is named with its own.
    pub fn unused(&self) -> Option<String> {
        let mut keys = Vec::new();
        self.gather(self.value, "", "", &mut keys);
        let used: BTreeSet<_> = keys.iter().filter(|key| key.is_used).map(|key| &key.general).collect();
        let unused = keys.iter().filter(|key| !key.is_used);
        let names: BTreeSet<_> =
            unused.map(|key| if used.contains(&key.general) { &key.exact } else { &key.general }).collect();
        let listed: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("`{}`", &name[1..])).collect();
        let more = names.len() - listed.len();
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        (!names.is_empty()).then(|| format!("not used: {}{rest}", listed.join(", ")))
    }

    fn gather(&self, value: &Value, general: &str, exact: &str, keys: &mut Vec<Key>) {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.gather(item, general, &format!("{exact}[{index}]"), keys);
        }
        for (name, inner) in value.as_object().into_iter().flatten() {
            let is_used = self.used.borrow().contains(&std::ptr::from_ref(inner));
            let key = Key { general: format!("{general}.{name}"), exact: format!("{exact}.{name}"), is_used };
            if is_used {
                self.gather(inner, &key.general, &key.exact, keys);
            }
            keys.push(key);
        }
    }
}

/// Its path, with a dot before each step: without the places in lists, and with them.
struct Key {
    general: String,
    exact: String,
    is_used: bool,
}
