//! Hearing when an element's size changes.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Dropping it ends the watch.
pub struct SizeWatch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl SizeWatch {
    /// `resized` is given the element, at first and after each change.
    pub fn new(element: &Element, resized: impl Fn(&Element) + 'static) -> SizeWatch {
        let watched = element.clone();
        let listener = Closure::<dyn Fn()>::new(move || resized(&watched));
        let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).expect("the listener is a function");
        observer.observe(element);
        SizeWatch { observer, _listener: listener }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
