package java.nio.file;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shows a visitor the files of a tree, depth first. */
final class Walk {
    private final FileVisitor<? super Path> visitor;
    private final boolean followsLinks;
    /** The keys of the directories that the walk is in. */
    private final Set<Object> ancestors = new HashSet<>();

    Walk(FileVisitor<? super Path> visitor, boolean followsLinks) {
        this.visitor = visitor;
        this.followsLinks = followsLinks;
    }

    FileVisitResult visit(Path path, int depth) throws IOException {
        if (depth < 0) throw new IllegalArgumentException("'maxDepth' is negative");
        FileStatus status;
        List<Path> entries = null;
        try {
            status = followsLinks && Files.exists(path) ? new FileStatus(path)
                    : new FileStatus(path, LinkOption.NOFOLLOW_LINKS);
            if (depth > 0 && status.isDirectory()) entries = Files.list(path).toList();
            if (entries != null && ancestors.contains(status.fileKey())) {
                throw new FileSystemLoopException(path.toString());
            }
        } catch (IOException failure) {
            return visitor.visitFileFailed(path, failure);
        }
        FileVisitResult result = entries == null ? visitor.visitFile(path, status)
                : visitor.preVisitDirectory(path, status);
        if (entries == null || result != FileVisitResult.CONTINUE) return result;
        ancestors.add(status.fileKey());
        for (Path entry : entries) {
            result = visit(entry, depth - 1);
            if (result == FileVisitResult.TERMINATE) return result;
            if (result == FileVisitResult.SKIP_SIBLINGS) break;
        }
        ancestors.remove(status.fileKey());
        return visitor.postVisitDirectory(path, null) == FileVisitResult.TERMINATE ? FileVisitResult.TERMINATE
                : FileVisitResult.CONTINUE;
    }
}
