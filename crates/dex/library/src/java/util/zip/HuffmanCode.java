package java.util.zip;

import java.util.Arrays;

/** A code for some symbols, made from how often each occurs. */
final class HuffmanCode {
    final byte[] lengths;
    final int[] codes;

    HuffmanCode(byte[] lengths) {
        this.lengths = lengths;
        codes = Deflate.codes(lengths);
    }

    HuffmanCode(int[] counts, int longest) { this(new Tree(counts).lengths(longest)); }

    /** The number of symbols up to the last that has a code. */
    int used() {
        int count = lengths.length;
        while (lengths[count - 1] == 0) count--;
        return count;
    }

    long cost(int[] counts) {
        long bits = 0;
        for (int i = 0; i < counts.length; i++) bits += (long) counts[i] * lengths[i];
        return bits;
    }

    /** Huffman's construction over a binary heap. Ties go to the shallower tree, as they do in zlib's output. */
    static final class Tree {
        private final int symbols;
        private final int[] weight, depth, parent, heap;
        /** The nodes as they left the heap: the lightest first, and the root last. */
        private final int[] order;
        private int size;
        private int count;

        Tree(int[] counts) {
            symbols = counts.length;
            weight = Arrays.copyOf(counts, 2 * symbols);
            depth = new int[2 * symbols];
            parent = new int[2 * symbols];
            order = new int[2 * symbols];
            heap = new int[symbols + 1];
            int highest = -1;
            for (int i = 0; i < symbols; i++) {
                if (counts[i] > 0) heap[++size] = highest = i;
            }
            // Some decoders want two codes at least.
            while (size < 2) weight[heap[++size] = highest < 2 ? ++highest : 0] = 1;
            for (int i = size / 2; i > 0; i--) sink(i);
            for (int node = symbols; size > 1; node++) {
                int first = order[count++] = heap[1];
                heap[1] = heap[size--];
                sink(1);
                int second = order[count++] = heap[1];
                weight[node] = weight[first] + weight[second];
                depth[node] = Math.max(depth[first], depth[second]) + 1;
                heap[1] = parent[first] = parent[second] = node;
                sink(1);
            }
        }

        private boolean precedes(int a, int b) {
            return weight[a] < weight[b] || weight[a] == weight[b] && depth[a] <= depth[b];
        }

        private void sink(int at) {
            int node = heap[at];
            for (int child; (child = 2 * at) <= size; at = child) {
                if (child < size && precedes(heap[child + 1], heap[child])) child++;
                if (precedes(node, heap[child])) break;
                heap[at] = heap[child];
            }
            heap[at] = node;
        }

        byte[] lengths(int longest) {
            byte[] lengths = new byte[2 * symbols];
            int[] leaves = new int[longest + 1];
            int excess = -1 << longest;
            for (int i = count - 1; i >= 0; i--) {
                int length = lengths[order[i]] = (byte) Math.min(lengths[parent[order[i]]] + 1, longest);
                if (order[i] >= symbols) continue;
                leaves[length]++;
                excess += 1 << longest - length;
            }
            if (excess == 0) return Arrays.copyOf(lengths, symbols);
            // Cutting lengths short gave out too many codes. Moving a leaf down makes room beside it for one of them.
            for (; excess > 0; excess--) {
                int length = longest - 1;
                while (leaves[length] == 0) length--;
                leaves[length]--;
                leaves[length + 1] += 2;
                leaves[longest]--;
            }
            for (int i = 0, length = longest; i < count; i++) {
                if (order[i] >= symbols) continue;
                while (leaves[length] == 0) length--;
                leaves[length]--;
                lengths[order[i]] = (byte) length;
            }
            return Arrays.copyOf(lengths, symbols);
        }
    }
}
