package dev.keepone.files.engine;

import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.TextFile;
import java.util.List;

/** Finds the lines of rows, in input order. It reads only the text whose lines the first pass could not count. */
final class LineCounter {
    private final List<Block> blocks;
    private int nextBlock;

    /** A position among all the inputs laid end to end, and its line. */
    private long countedTo = -1;

    private long line;

    LineCounter(List<Block> blocks) {
        this.blocks = blocks;
    }

    long lineAt(TextFile file, long position) {
        if (countedTo < file.origin()) {
            countedTo = file.origin();
            line = 1;
        }
        for (; nextBlock < blocks.size(); nextBlock++) {
            Block block = blocks.get(nextBlock);
            long start = block.file().origin() + block.start();
            if (start + block.length() > position) {
                break;
            }
            if (start >= countedTo && block.lines() != Rows.UNCOUNTED) {
                readTo(file, start);
                line += block.lines();
                countedTo += block.length();
            }
        }
        readTo(file, position);
        return line;
    }

    private void readTo(TextFile file, long position) {
        line += LineEnds.count(file.source(), countedTo - file.origin(), position - file.origin());
        countedTo = position;
    }
}
