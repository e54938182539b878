//! The size of a program that calls nothing.

fn main() {
    println!("{:?}", [0_u32; 3]);
}
