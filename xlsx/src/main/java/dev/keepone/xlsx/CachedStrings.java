package dev.keepone.xlsx;

import java.util.Arrays;
import org.apache.poi.ss.usermodel.RichTextString;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.usermodel.XSSFRichTextString;
import org.jspecify.annotations.Nullable;

/** POI builds an XML document each time that a shared string is looked up. This asks it once for each. */
final class CachedStrings implements SharedStrings {
    private final SharedStrings table;
    private @Nullable String[] texts = new String[256];
    private String latest = "";

    /** Holds until the next look-up, and only its text is of use. */
    private final RichTextString item = new XSSFRichTextString() {
        @Override
        public String getString() {
            return latest;
        }
    };

    CachedStrings(SharedStrings table) {
        this.table = table;
    }

    @Override
    public RichTextString getItemAt(int index) {
        String text = index < texts.length ? texts[index] : null;
        if (text == null) {
            text = table.getItemAt(index).getString();
            texts = index < texts.length ? texts : Arrays.copyOf(texts, 2 * index);
            texts[index] = text;
        }
        latest = text;
        return item;
    }

    @Override
    public int getCount() {
        return table.getCount();
    }

    @Override
    public int getUniqueCount() {
        return table.getUniqueCount();
    }
}
