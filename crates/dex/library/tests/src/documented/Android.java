package documented;

import static documented.Expectations.*;

import android.os.SystemClock;
import android.text.TextUtils;
import android.util.Base64;
import android.util.Base64InputStream;
import android.util.Base64OutputStream;
import android.util.Log;
import android.util.Pair;
import android.util.SparseArray;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Android's classes, by its reference documentation and RFC 4648. */
public final class Android {
    public static void main(String[] args) throws Exception {
        byte[] bytes = {(byte) 0xfb, (byte) 0xff};
        expect("+/8=\n, +/8=, -_8, +/8=\r\n, ", Base64.encodeToString(bytes, Base64.DEFAULT),
                Base64.encodeToString(bytes, Base64.NO_WRAP),
                Base64.encodeToString(bytes, Base64.URL_SAFE | Base64.NO_PADDING | Base64.NO_WRAP),
                Base64.encodeToString(bytes, Base64.CRLF),
                Base64.encodeToString(new byte[0], Base64.DEFAULT));
        expect("A".repeat(76) + "\nAA==\n", Base64.encodeToString(new byte[58], Base64.DEFAULT));
        expect("foob, foob, [-5, -1]", new String(Base64.decode("Zm9v\r\nYg==\n", 0)),
                new String(Base64.decode("Zm9vYg", 0)), Base64.decode("-_8", Base64.URL_SAFE));
        for (String malformed : new String[] {"Z", "Zg=", "Zg==Zg==", "Zm9v="}) {
            expectFailure(IllegalArgumentException.class, "base-64", () -> Base64.decode(malformed, 0));
        }
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try (OutputStream out = new Base64OutputStream(encoded, Base64.DEFAULT)) {
            out.write(new byte[58]);
        }
        expect("A".repeat(76) + "\nAA==\n, 58", encoded,
                new Base64InputStream(new ByteArrayInputStream(encoded.toByteArray()), 0).readAllBytes().length);

        expect("true, true, false, 1, 1-null, ab", TextUtils.isEmpty(null),
                TextUtils.equals("a", new StringBuilder("a")), TextUtils.isDigitsOnly("1a"),
                TextUtils.getTrimmedLength(" a\n"), TextUtils.join("-", new Object[] {1, null}),
                        TextUtils.concat("a", "b"));
        expect("[], [a, ], &lt;&amp;&#39;", TextUtils.split("", ","), TextUtils.split("a,", ","),
                TextUtils.htmlEncode("<&'"));
        expect("-1, 0, -1, 2", TextUtils.indexOf("abc", 'c', 0, 2), TextUtils.indexOf("", ""),
                TextUtils.lastIndexOf("abc", 'a', 1, 2), TextUtils.getOffsetAfter("\ud83d\ude00", 0));
        expect("b^a, true, false", TextUtils.expandTemplate("^2^^^1", "a", "b"), TextUtils.isGraphic(" a"),
                TextUtils.isGraphic(" \n"));
        int sentences = TextUtils.CAP_MODE_SENTENCES;
        expect(sentences + ", 0, 0", TextUtils.getCapsMode("One. ", 5, sentences),
                TextUtils.getCapsMode("One ", 4, sentences), TextUtils.getCapsMode("", 0, 0));
        TextUtils.SimpleStringSplitter splitter = new TextUtils.SimpleStringSplitter(',');
        splitter.setString("a,,b,");
        expect("a||b", String.join("|", splitter));

        SparseArray<String> sparse = new SparseArray<>();
        for (int key : new int[] {9, -1, 4, 9}) sparse.put(key, "v" + sparse.size());
        sparse.delete(4);
        expect("{-1=v1, 9=v3}, 9, null, true", sparse, sparse.keyAt(1), sparse.get(4),
                Pair.create(1, null).equals(new Pair<>(1, null)));

        long start = SystemClock.uptimeMillis();
        Thread.currentThread().interrupt();
        SystemClock.sleep(2);
        expect("true, true", SystemClock.elapsedRealtime() >= start + 2, Thread.interrupted());

        Log.d("tag", "first");
        Log.e("tag", "second", new Error("cause"));
        expect(", false, true", Log.getStackTraceString(null), Log.isLoggable("tag", Log.DEBUG),
                Log.isLoggable("tag", Log.INFO));
    }
}
