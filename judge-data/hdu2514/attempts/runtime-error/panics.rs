// Parses the whole input as one number, and panics.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.parse::<u8>().unwrap());
}
