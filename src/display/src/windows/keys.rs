//! The names that a venue's `[controls.keys]` uses.

use winit::event::KeyEvent;
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// A key means what is printed on it. Where that is not a Latin letter or a digit, its place on the keyboard counts.
pub(super) fn name_of_key(event: &KeyEvent) -> Option<String> {
    let place = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}").to_lowercase(),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    match event.key_without_modifiers() {
        Key::Named(NamedKey::PageUp) => Some("page-up".into()),
        Key::Named(NamedKey::PageDown) => Some("page-down".into()),
        Key::Named(named) => Some(format!("{named:?}").trim_start_matches("Arrow").to_lowercase()),
        Key::Character(text) if text.chars().all(|it| it.is_ascii_alphanumeric()) => Some(text.to_lowercase()),
        Key::Character(text) if text == "." => Some("period".into()),
        _ if place.is_empty() => None,
        _ => Some(place.trim_start_matches("key").trim_start_matches("digit").to_owned()),
    }
}
