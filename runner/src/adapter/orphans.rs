//! Processes that left their adapter's group, and so would outlive the run.

/// While it lives, the runner inherits every orphaned descendant. When dropped, it kills them.
///
/// Only Linux offers this. On Windows a job object holds them all anyway.
pub(crate) struct Orphans {
    /// Children that the runner was started with, as after a shell's `exec`, are not ours to kill.
    #[cfg(target_os = "linux")]
    spared: Vec<rustix::process::Pid>,
}

#[cfg(not(target_os = "linux"))]
impl Orphans {
    pub(crate) fn adopt() -> Self {
        Self {}
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::Orphans;

    /// Killing a process orphans its children in turn.
    const MAX_GENERATIONS: usize = 100;

    impl Orphans {
        pub(crate) fn adopt() -> Self {
            // Where this is refused, killing each adapter's group still catches all but daemons.
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { spared: children() }
        }
    }

    impl Drop for Orphans {
        fn drop(&mut self) {
            for _ in 0..MAX_GENERATIONS {
                let mut killed = children();
                killed.retain(|pid| {
                    !self.spared.contains(pid) && process::kill_process(*pid, Signal::KILL).is_ok()
                });
                if killed.is_empty() {
                    return;
                }
                for pid in killed {
                    let _ = process::waitpid(Some(pid), WaitOptions::empty());
                }
            }
        }
    }

    fn children() -> Vec<Pid> {
        let is_ours = format!("\nPPid:\t{}\n", std::process::id());
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let status = fs::read(entry.path().join("status")).ok()?;
            String::from_utf8_lossy(&status).contains(&is_ours).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
