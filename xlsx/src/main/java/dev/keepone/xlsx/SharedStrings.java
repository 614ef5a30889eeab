package dev.keepone.xlsx;

import dev.keepone.files.io.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A workbook's shared strings as cells of CSV. They are read on a thread of their own while the sheet is, which mostly
 * asks for them in the order in which they come.
 */
final class SharedStrings implements AutoCloseable {
    private static final int IN_BATCH = 256;

    private final List<Batch> arrived = new ArrayList<>();
    private final Optional<Thread> reader;
    private CompletableFuture<Batch> awaited = new CompletableFuture<>();
    private boolean complete;

    /** Strings that follow each other. Only the last batch is not full. */
    private static final class Batch {
        private final int[] starts = new int[IN_BATCH + 1];
        private final CompletableFuture<Batch> next = new CompletableFuture<>();
        private byte[] text = {};
        private int count;
    }

    /** Starts to read the part, if the workbook has one, and closes it after. */
    SharedStrings(Optional<Xml> part) {
        complete = part.isEmpty();
        reader = part.map(xml -> new Thread(new Reader(xml, awaited), "keepone-strings"));
        reader.ifPresent(Thread::start);
    }

    /** Adds a string, once it has been read. */
    void add(int index, Bytes out) {
        while (index / IN_BATCH >= arrived.size() && !complete) {
            awaitBatch();
        }
        Batch batch = arrived.get(index / IN_BATCH);
        int place = Objects.checkIndex(index % IN_BATCH, batch.count);
        out.add(batch.text, batch.starts[place], batch.starts[place + 1]);
    }

    private void awaitBatch() {
        Batch batch = awaited.join();
        arrived.add(batch);
        awaited = batch.next;
        complete = batch.count < IN_BATCH;
    }

    /** Throws if the part is damaged, which only the checksum at its end may show. */
    void verify() {
        while (!complete) {
            awaitBatch();
        }
    }

    /** Waits for the reader, so that it never outlives the archive. */
    @Override
    public void close() {
        try {
            if (reader.isPresent()) {
                reader.get().join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Reader implements Runnable {
        private final Xml xml;
        private final Text text = new Text();
        private final Bytes cells = new Bytes();
        private CompletableFuture<Batch> promised;
        private Batch batch = new Batch();

        Reader(Xml xml, CompletableFuture<Batch> first) {
            this.xml = xml;
            promised = first;
        }

        @Override
        public void run() {
            try {
                try (xml) {
                    while (readString()) {
                        endString();
                    }
                }
                handOver();
            } catch (IOException | XMLStreamException | RuntimeException | Error e) {
                promised.completeExceptionally(e);
            }
        }

        /** Returns false at the part's end. Japanese Excel keeps phonetic guides beside a text, which are no part of it. */
        private boolean readString() throws XMLStreamException {
            XMLStreamReader parser = xml.parser();
            boolean inText = false;
            boolean inGuide = false;
            for (Xml.Event event; (event = xml.next()) != Xml.Event.FINISHED; ) {
                if (event == Xml.Event.START) {
                    inGuide |= parser.getLocalName().equals("rPh");
                    inText = !inGuide && parser.getLocalName().equals("t");
                } else if (event == Xml.Event.TEXT && inText) {
                    text.append(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
                } else if (event == Xml.Event.END) {
                    if (parser.getLocalName().equals("si")) {
                        return true;
                    }
                    inText = false;
                    inGuide &= !parser.getLocalName().equals("rPh");
                }
            }
            return false;
        }

        private void endString() {
            text.addTo(cells);
            text.clear();
            batch.starts[++batch.count] = cells.length();
            if (batch.count == IN_BATCH) {
                handOver();
            }
        }

        private void handOver() {
            batch.text = cells.toArray();
            cells.clear();
            promised.complete(batch);
            promised = batch.next;
            batch = new Batch();
        }
    }
}
