package dev.keepone.files.engine;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.scan.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Threads that claim numbered tasks in order, and can take turns in that order for the part that is serial. */
public final class Crew {
    private static final int SPINS = 1 << 10;

    private final int tasks;
    private final AtomicInteger claimed = new AtomicInteger();
    private volatile int turn;
    private volatile boolean stopped;
    private volatile @Nullable Throwable failure;

    public Crew(int tasks) {
        this.tasks = tasks;
    }

    /** Gives each worker a thread, the caller's included, and returns when all are done or throws what one threw. */
    public void run(List<? extends IntConsumer> workers) {
        List<Thread> threads = new ArrayList<>();
        for (IntConsumer worker : workers.subList(1, workers.size())) {
            Thread thread = new Thread(() -> work(worker), "keepone-" + (threads.size() + 1));
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
        }
        work(workers.get(0));
        for (Thread thread : threads) {
            join(thread);
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void work(IntConsumer worker) {
        try {
            for (int task; !stopped && (task = claimed.getAndIncrement()) < tasks; ) {
                worker.accept(task);
            }
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                fail(interruption(e));
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Keeps the first failure or, of faults in the input, the one nearest its start. */
    private synchronized void fail(Throwable thrown) {
        if (failure == null
                || (failure instanceof Fault old
                        && thrown instanceof Fault fault
                        && fault.position() < old.position())) {
            failure = thrown;
        }
        stopped = true;
        notifyAll();
    }

    /** Lets the claimed tasks finish, and starts no more. */
    void stop() {
        stopped = true;
    }

    public boolean isTurn(int task) {
        return turn == task;
    }

    /** Waits until every earlier task has called {@link #passTurn}. */
    public void awaitTurn(int task) {
        for (int spin = 0; spin < SPINS && turn != task; spin++) {
            Thread.onSpinWait();
        }
        if (turn != task) {
            sleepUntilTurn(task);
        }
    }

    private synchronized void sleepUntilTurn(int task) {
        while (turn != task) {
            if (failure != null) {
                throw new CancellationException();
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw interruption(e);
            }
        }
    }

    public synchronized void passTurn(int task) {
        turn = task + 1;
        notifyAll();
    }

    private static KeeponeException interruption(InterruptedException cause) {
        return new KeeponeException("The run was interrupted.", cause);
    }
}
