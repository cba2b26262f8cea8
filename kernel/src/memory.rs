//! The `--memory` option, and giving memory back to the system.

use stackbook_notebook::{Limits, limits};

#[derive(Clone, Copy, clap::Args)]
pub struct Memory {
    /// The most memory to use, such as 512M or 2G [default: 1.5G]
    #[arg(long = "memory", value_name = "SIZE", value_parser = parse_size)]
    bytes: Option<usize>,
}

impl Memory {
    pub fn limits(self) -> Limits {
        self.bytes.map_or_else(Limits::default, Limits::for_memory)
    }

    /// The arguments that give another command the same.
    pub fn arguments(self) -> Vec<String> {
        self.bytes
            .iter()
            .flat_map(|bytes| ["--memory".into(), format!("{}M", bytes >> 20)])
            .collect()
    }
}

/// Once glibc has freed a large block it takes the next from a heap, where each array that grows
/// leaves its smaller selves behind. This keeps it to mapping them.
pub fn keep_large_blocks_apart() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}

/// glibc keeps what is freed in the middle of its heaps, where it still counts as resident.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and locks whatever it changes.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Gives a whole number of MiB.
fn parse_size(text: &str) -> Result<usize, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let size = number.trim().parse::<f64>().ok().zip(limits::unit_named(unit.trim()));
    let (number, unit) = size.ok_or("give a number and a unit, such as 512M or 1.5G")?;
    match (number * unit as f64) as usize >> 20 << 20 {
        ..Limits::SMALLEST_MEMORY => {
            Err(format!("it must be at least {}M", Limits::SMALLEST_MEMORY >> 20))
        }
        bytes => Ok(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_administrators_write_them() {
        for text in ["1.5G", "1536M", "1.5 GiB", "1536mb", "1610612736"] {
            assert_eq!(parse_size(text), Ok(Limits::default().memory_bytes), "{text}");
        }
        for text in ["", "512", "lots", "2 bananas", "-1G", "127M"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
