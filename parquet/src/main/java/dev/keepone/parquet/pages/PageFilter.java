package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.parquet.pages.Footer.Leaf;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** The slots and values of an open page that belong to chosen rows. Reusable. */
final class PageFilter {
    private final Page page;
    private final Ints keptSlots = new Ints();
    private final Ints keptValues = new Ints();

    PageFilter(Page page) {
        this.page = page;
    }

    /**
     * Works out what to keep, and drops the page's other levels.
     *
     * @param nextRow the number of the next row to start; a page may begin in the middle of the row before it
     * @return the same after this page
     */
    long choose(RowChoice choice, Leaf leaf, long nextRow) {
        long rowAfter = nextRow + page.slots();
        if (leaf.repetition() == 0) {
            choice.list(nextRow, page.slots(), keptSlots);
        } else {
            rowAfter = chooseRepeated(choice, nextRow);
            page.repetitions().retain(keptSlots);
        }
        if (hasNulls()) {
            chooseValues(leaf.definition());
            page.definitions().retain(keptSlots);
        }
        return rowAfter;
    }

    private boolean hasNulls() {
        return page.values() < page.slots();
    }

    private long chooseRepeated(RowChoice choice, long nextRow) {
        keptSlots.resize(page.slots());
        int[] repetitions = page.repetitions().values();
        long row = nextRow - 1;
        int kept = 0;
        for (int slot = 0; slot < page.slots(); slot++) {
            row += repetitions[slot] == 0 ? 1 : 0;
            keptSlots.values()[kept] = slot;
            kept += choice.includes(row) ? 1 : 0;
        }
        keptSlots.resize(kept);
        return row + 1;
    }

    /** Without a branch, since nulls and losers follow no pattern. */
    private void chooseValues(int highest) {
        keptValues.resize(keptSlots.size());
        int[] definitions = page.definitions().values();
        int[] slots = keptSlots.values();
        int[] values = keptValues.values();
        int kept = 0;
        for (int slot = 0, value = 0, next = 0; next < keptSlots.size(); slot++) {
            int hasValue = Ints.oneIfEqual(definitions[slot], highest);
            int chosen = Ints.oneIfEqual(slots[next], slot);
            values[kept] = value;
            kept += hasValue & chosen;
            value += hasValue;
            next += chosen;
        }
        keptValues.resize(kept);
    }

    /** The positions among the page's values of those to keep. */
    Ints keptValues() {
        return hasNulls() ? keptValues : keptSlots;
    }

    int keptSlotCount() {
        return keptSlots.size();
    }

    int keptNullCount() {
        return keptSlots.size() - keptValues().size();
    }

    boolean isWhole() {
        return keptSlots.size() == page.slots();
    }

    /** Starts the new page with the kept levels and puts its counts in the header. Returns the bytes to leave uncompressed. */
    int writeLevels(PageHeader header, Leaf leaf, Bytes out) {
        if (header.isSetData_page_header()) {
            header.data_page_header.setNum_values(keptSlotCount());
            if (leaf.repetition() > 0) {
                int start = Ints.reserveLength(out);
                page.repetitions().encode(Ints.bitsFor(leaf.repetition()), out);
                Ints.fillLength(start, out);
            }
            if (leaf.definition() > 0) {
                int start = Ints.reserveLength(out);
                writeDefinitions(leaf.definition(), out);
                Ints.fillLength(start, out);
            }
            return 0;
        }
        DataPageHeaderV2 second = header.data_page_header_v2;
        second.setNum_values(keptSlotCount()).setNum_nulls(keptNullCount()).setNum_rows(keptSlotCount());
        if (leaf.repetition() > 0) {
            page.repetitions().encode(Ints.bitsFor(leaf.repetition()), out);
            second.setNum_rows(page.repetitions().count(0));
        }
        second.setRepetition_levels_byte_length(out.length());
        if (leaf.definition() > 0) {
            writeDefinitions(leaf.definition(), out);
        }
        second.setDefinition_levels_byte_length(out.length() - second.repetition_levels_byte_length);
        return out.length();
    }

    private void writeDefinitions(int highest, Bytes out) {
        if (hasNulls()) {
            page.definitions().encode(Ints.bitsFor(highest), out);
        } else {
            Ints.addRun(highest, keptSlotCount(), Ints.bitsFor(highest), out);
        }
    }
}
