package dev.keepone.cli;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Progress;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** One line that is redrawn while a long run goes on, and erased at its end. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final long DELAY = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int WIDTH = 30;

    private final PrintStream out;
    private volatile boolean visible;
    private volatile long nextDraw = System.nanoTime() + DELAY;
    private int drawn;

    ProgressBar(PrintStream out, boolean visible) {
        this.out = out;
        this.visible = visible;
    }

    @Override
    public void report(String stage, long done, long total) {
        if (visible && System.nanoTime() - nextDraw >= 0) {
            nextDraw = System.nanoTime() + INTERVAL;
            draw(stage + " " + (total == UNKNOWN ? Wording.number(done >> 20) + " MiB" : bar(done, total)));
        }
    }

    private static String bar(long done, long total) {
        int filled = (int) (WIDTH * done / total);
        return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + 100 * done / total + "%";
    }

    private synchronized void draw(String line) {
        if (visible) {
            out.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
            drawn = line.length();
        }
    }

    @Override
    public synchronized void close() {
        if (drawn > 0) {
            draw("");
            out.print("\r");
        }
        visible = false;
    }
}
