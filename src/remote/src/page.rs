//! The console's static files, which need no token.

use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::failure::Failure;

/// The page runs its own script and nothing else, whatever text finds its way onto it.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

/// A file of the static page. `index.html` is also served as `/`.
#[derive(Clone, Copy, Debug)]
pub struct PageFile {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

pub fn serve(page: &[PageFile], path: &str) -> Response {
    let name = path.strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = page.iter().find(|file| file.name == name) else { return Failure::no_route().into_response() };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, file.bytes).into_response()
}
