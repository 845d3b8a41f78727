//! Makes cargo notice a new file in `web/`. By itself it watches only the files that are embedded already.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
