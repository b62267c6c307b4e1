//! A request as a shell command.

use crate::pipeline::{Pipeline, Request};

impl Request {
    /// The shell command that runs the pipeline on `file`.
    pub fn command(&self, file: &str) -> String {
        let pipeline = match Pipeline::parse(&self.pipeline) {
            Ok(pipeline) if pipeline.is_empty() => return format!("backview {file}"),
            Ok(pipeline) => pipeline.anchored(),
            Err(_) => self.pipeline.trim().to_owned(),
        };
        format!("backview {file} --pass-pipeline='{}'", on_one_line(&pipeline).replace('\'', r#"'"'"'"#))
    }
}

pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
