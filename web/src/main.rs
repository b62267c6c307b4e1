//! The page. `browser` wraps the platform, `state` holds what is shown, and `components` draws it.

mod browser;
mod components;
mod state;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(components::Page);
}
