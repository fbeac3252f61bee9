// What it costs just to start a Rust program and print.
fn main() {
    println!("one line");
}
