//! The dominator tree, grown a leaf at a time.
//!
//! Besides its parent, each block has a pointer that skips further up (Myers's random-access stack), so a
//! query takes logarithmic time even while the tree grows.

use crate::Block;

#[derive(Clone, Copy)]
struct Link {
    parent: Block,
    skip: Block,
    depth: u32,
}

#[derive(Clone, Default)]
pub struct DominatorTree {
    links: Vec<Link>,
}

impl DominatorTree {
    pub fn clear(&mut self) {
        self.links.clear();
    }

    #[inline]
    fn link(&self, block: Block) -> Link {
        self.links[block.index()]
    }

    /// Adds a block below `parent`, or as the root if that is [`Block::NONE`].
    pub fn insert(&mut self, block: Block, parent: Block) {
        let root = Link { parent: Block::NONE, skip: block, depth: 0 };
        if self.links.len() <= block.index() {
            self.links.resize(block.index() + 16, root);
        }
        self.links[block.index()] = if parent == Block::NONE {
            root
        } else {
            let above = self.link(parent);
            let far = self.link(above.skip);
            let is_even = above.depth - far.depth == far.depth - self.link(far.skip).depth;
            Link { parent, skip: if is_even { far.skip } else { parent }, depth: above.depth + 1 }
        };
    }

    /// The immediate dominator, or [`Block::NONE`] for the entry.
    #[inline]
    pub fn parent(&self, block: Block) -> Block {
        self.link(block).parent
    }

    #[inline]
    pub fn depth(&self, block: Block) -> u32 {
        self.link(block).depth
    }

    /// The closest of a block and its dominators that is not `too_low`. The entry never is.
    #[inline]
    pub fn climb(&self, mut block: Block, too_low: impl Fn(Block) -> bool) -> Block {
        while too_low(block) {
            let Link { parent, skip, .. } = self.link(block);
            block = if too_low(skip) { skip } else { parent };
        }
        block
    }

    /// Whether every path to `b` goes through `a`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        a == b || {
            let depth = self.depth(a);
            self.climb(b, |block| self.depth(block) > depth) == a
        }
    }

    /// The lowest block that dominates both.
    pub fn common(&self, a: Block, b: Block) -> Block {
        let depth = self.depth(a).min(self.depth(b));
        let [mut a, mut b] = [a, b].map(|block| self.climb(block, |block| self.depth(block) > depth));
        while a != b {
            let (left, right) = (self.link(a), self.link(b));
            (a, b) =
                if left.skip == right.skip { (left.parent, right.parent) } else { (left.skip, right.skip) };
        }
        a
    }
}
