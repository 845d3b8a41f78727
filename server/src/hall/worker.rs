//! A thread that owns a tool, and does jobs with it. It ends when its `Worker` is dropped.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::quota::Quota;

/// A tool's chores are done this long after they have come up, and as often while they last. This is how soon
/// every write that has failed is tried again.
const CHORES_EVERY: Duration = Duration::from_secs(2);

/// Chores are what a tool must do although no job asks for it. Without any, its thread never wakes by itself.
pub(super) trait Tool: Send + 'static {
    fn has_chores(&self) -> bool {
        false
    }

    fn do_chores(&mut self) {}
}

impl Tool for () {}

/// Urgent jobs go ahead of all the ordinary ones, and have space of their own.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    Urgent,
    Ordinary,
}

type Job<T> = Box<dyn FnOnce(&mut T) + Send>;

pub(super) struct Worker<T> {
    jobs: Sender<(Priority, Job<T>)>,
    space: [Quota; 2],
}

impl<T: Tool> Worker<T> {
    /// `max_queued` is for each priority.
    pub(super) fn start(tool: T, max_queued: u32) -> Self {
        let (jobs, arrivals) = channel();
        thread::spawn(move || work(tool, &arrivals));
        Self { jobs, space: [Quota::new(max_queued), Quota::new(max_queued)] }
    }

    /// Returns false if the queue is full.
    pub(super) fn give(&self, priority: Priority, job: impl FnOnce(&mut T) + Send + 'static) -> bool {
        let Some(permit) = self.space[priority as usize].take() else { return false };
        let job = move |tool: &mut T| {
            drop(permit);
            job(tool);
        };
        self.jobs.send((priority, Box::new(job))).is_ok()
    }

    /// Gives an ordinary job, and waits for its answer. `None` if the queue is full.
    pub(super) async fn ask<A: Send + 'static>(
        &self,
        job: impl FnOnce(&mut T) -> A + Send + 'static,
    ) -> Option<A> {
        let (sender, answer) = oneshot::channel();
        self.give(Priority::Ordinary, move |tool| drop(sender.send(job(tool))));
        answer.await.ok()
    }

    /// Gives a job that follows the urgent ones so far, however full the queue is. The future waits for it.
    pub(super) fn finish(&self, job: fn(&mut T)) -> impl Future<Output = ()> + use<T> {
        let (sender, done) = oneshot::channel();
        let job = move |tool: &mut T| {
            job(tool);
            sender.send(()).ok();
        };
        self.jobs.send((Priority::Urgent, Box::new(job))).ok();
        async { _ = done.await }
    }
}

fn work<T: Tool>(mut tool: T, arrivals: &Receiver<(Priority, Job<T>)>) {
    let (mut queues, mut chores_due) = ([VecDeque::new(), VecDeque::new()], None::<Instant>);
    loop {
        if chores_due.take_if(|due| *due <= Instant::now()).is_some() {
            tool.do_chores();
        }
        chores_due = chores_due.or_else(|| tool.has_chores().then(|| Instant::now() + CHORES_EVERY));
        if queues.iter().all(VecDeque::is_empty) {
            let wait = chores_due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match arrivals.recv_timeout(wait) {
                Ok((priority, job)) => queues[priority as usize].push_back(job),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        arrivals.try_iter().for_each(|(priority, job)| queues[priority as usize].push_back(job));
        if let Some(job) = queues.iter_mut().find_map(VecDeque::pop_front) {
            job(&mut tool);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Tool for Vec<&'static str> {}

    #[tokio::test]
    async fn urgent_jobs_and_the_last_one_pass_a_full_queue_of_ordinary_ones() {
        let worker = Worker::start(Vec::new(), 2);
        let ((begin, begun), (release, held)) = (channel(), channel());
        worker.give(Priority::Ordinary, move |_| begin.send(()).ok().and(held.recv().ok()).unwrap());
        begun.recv().unwrap();
        let give = |priority, word| worker.give(priority, move |done| done.push(word));
        assert_eq!([(); 3].map(|()| give(Priority::Ordinary, "look-up")), [true, true, false]);
        assert_eq!([(); 3].map(|()| give(Priority::Urgent, "result")), [true, true, false]);
        let finished = worker.finish(|done| done.push("close"));
        release.send(()).unwrap();
        finished.await;
        let done = loop {
            if let Some(done) = worker.ask(|done| done.join(" ")).await {
                break done;
            }
        };
        assert_eq!(done, "result result close look-up look-up");
    }
}
