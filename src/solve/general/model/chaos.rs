//! Regions that the search must find. It works on *planes*: for each label and each digit, the set
//! of cells that may have it.

use fearless_simd::Simd;

use super::areas::{Area, Frame};
use super::cells::{Cells, WIDEST, with_width};
use super::filter::Scratch;
use crate::rules::geometry::{Cell, MAX_SIZE, Mask, bits_of};
use crate::rules::{Kind, Rules};
use crate::solve::general::domains::Contradiction;

/// The masks are those of the grid's digits, and then those of its labels.
#[derive(Clone, Debug)]
pub struct Chaos {
    frame: Frame<WIDEST>,
    /// How many cells a region has.
    size: usize,
    digit_count: usize,
    /// Whether the labels must first appear in order.
    is_ordered: bool,
    /// The groups of cells that other rules keep in one region.
    blocks: Vec<Cells<WIDEST>>,
}

/// One of [`Chaos::blocks`], with the digits that its cells may have.
#[derive(Clone, Copy, Default)]
struct Block<const W: usize> {
    cells: Cells<W>,
    digits: Mask,
}

impl Chaos {
    /// For a grid whose labels are these cells.
    pub fn new(rules: &Rules, labels: &[Cell], size: usize, is_ordered: bool) -> Self {
        let (shape, mut blocks) = (rules.shape(), Vec::<Cells<WIDEST>>::new());
        rules.for_each_clause(|clause| {
            let places = clause.cells.iter().map(|cell| labels.binary_search(cell).ok());
            if matches!(
                (clause.kind, clause.values),
                (Kind::Clone | Kind::Palindrome, _) | (Kind::SameDigits, [1, ..])
            ) && let Some(cells) = places.collect::<Option<Cells<WIDEST>>>()
            {
                let met = blocks.extract_if(.., |block| !(*block & cells).is_empty());
                let merged = met.fold(cells, |all, block| all | block);
                blocks.push(merged);
            }
        });
        let frame = Frame::new(shape.height(), shape.width());
        Self { frame, size, digit_count: shape.digit_count(), is_ordered, blocks }
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, masks: &mut [Mask]) -> Result<(), Contradiction> {
        with_width!(masks.len() / 2, simd, |W, token| self.narrow_in::<W, _>(token, masks))
    }

    #[inline(always)]
    fn narrow_in<const W: usize, S: Simd>(
        &self,
        simd: S,
        masks: &mut [Mask],
    ) -> Result<(), Contradiction> {
        let (digit_masks, label_masks) = masks.split_at_mut(masks.len() / 2);
        let first_digits = Planes::<W>::of(simd, digit_masks, self.digit_count);
        let first_labels = Planes::of(simd, label_masks, label_masks.len() / self.size);
        let (frame, mut digits, mut labels) = (self.frame.narrowed(), first_digits, first_labels);
        let mut scratch = Scratch::<Block<W>, 24>::new();
        let blocks = scratch.take(self.blocks.len());
        for (block, cells) in blocks.iter_mut().zip(&self.blocks) {
            block.cells = cells.narrowed();
            block.digits = block.cells.iter().fold(0, |all, cell| all | digit_masks[cell]);
        }
        // Each region as it was when its shape last gave nothing new.
        let mut settled = [Area { possible: Cells::NONE, sure: frame.all }; MAX_SIZE];
        while digits.has_changed || labels.has_changed {
            let heads = if self.is_ordered { Some(order(&frame, &mut labels)?) } else { None };
            let (open_digits, open_labels) =
                (digits.take_stock(&frame)?, labels.take_stock(&frame)?);
            for (label, settled) in settled[..labels.count].iter_mut().enumerate() {
                let possible = labels.cells[label];
                let area = Area { possible, sure: possible - open_labels };
                let (mut area, lacking) = self.fill(area, &mut digits, open_digits)?;
                if let Some(heads) = &heads
                    && area.sure.is_empty()
                {
                    let step = |cells, _| frame.spread(cells, area.possible);
                    area.possible = (1..self.size).fold(heads[label] & area.possible, step);
                }
                if area != *settled {
                    *settled = area;
                    area = frame.connect(self.fit(area, blocks, lacking), self.size)?;
                }
                labels.keep(label, area.possible);
                labels.place(label, area.sure & open_labels);
            }
        }
        digits.write(&first_digits, digit_masks);
        labels.write(&first_labels, label_masks);
        Ok(())
    }

    /// A region takes a block whole, and only if it has room and `lacking` digits enough.
    #[inline(always)]
    fn fit<const W: usize>(
        &self,
        mut area: Area<W>,
        blocks: &[Block<W>],
        lacking: Mask,
    ) -> Area<W> {
        let room = self.size.saturating_sub(area.sure.len());
        for &Block { cells, digits } in blocks {
            if (cells & area.possible).is_empty() {
                continue;
            } else if !(cells & area.sure).is_empty() {
                area.sure = area.sure | cells;
            } else if cells.len() > room.min((digits & lacking).count_ones() as usize)
                || !(cells - area.possible).is_empty()
            {
                area.possible = area.possible - cells;
            }
        }
        area
    }

    /// No digit repeats in a region, and one that has no digit to spare needs them all. Also gives
    /// the digits that it does not yet hold.
    #[inline(always)]
    fn fill<const W: usize>(
        &self,
        Area { possible, mut sure }: Area<W>,
        digits: &mut Planes<W>,
        open: Cells<W>,
    ) -> Result<(Area<W>, Mask), Contradiction> {
        let (mut welcome, mut available, mut lacking, mut lone) = (sure, 0, 0, 0);
        for digit in 0..digits.count {
            let places = digits.cells[digit] & possible;
            let held = (places & sure) - open;
            available += usize::from(!places.is_empty());
            if held.is_empty() {
                welcome = welcome | places;
                lacking |= 1 << digit;
                lone |= Mask::from(places == places.lowest()) << digit;
            } else {
                digits.keep(digit, (digits.cells[digit] - sure) | held.lowest());
            }
        }
        if available.checked_sub(self.size).ok_or(Contradiction)? == 0 {
            for digit in bits_of(lone) {
                let place = digits.cells[digit] & possible;
                digits.place(digit, place);
                sure = sure | place;
            }
        }
        Ok((Area { possible: welcome, sure }, lacking))
    }
}

/// Labels first appear in order. Gives the cells that may be the first of each.
#[inline(always)]
fn order<const W: usize>(
    frame: &Frame<W>,
    labels: &mut Planes<W>,
) -> Result<[Cells<W>; MAX_SIZE], Contradiction> {
    let (mut heads, mut later, mut unclaimed) = ([Cells::NONE; MAX_SIZE], frame.all, frame.all);
    for (label, heads) in heads[..labels.count].iter_mut().enumerate() {
        labels.keep(label, later);
        // It starts no later than the first cell that no earlier label can have.
        *heads = labels.cells[label] & unclaimed.up_to_lowest();
        if heads.is_empty() {
            return Err(Contradiction);
        } else if *heads == heads.lowest() {
            labels.place(label, *heads);
        }
        (later, unclaimed) = (frame.all - heads.up_to_lowest(), unclaimed - labels.cells[label]);
    }
    Ok(heads)
}

#[derive(Clone, Copy)]
struct Planes<const W: usize> {
    cells: [Cells<W>; MAX_SIZE],
    count: usize,
    has_changed: bool,
}

impl<const W: usize> Planes<W> {
    #[inline(always)]
    fn of<S: Simd>(simd: S, masks: &[Mask], count: usize) -> Self {
        let (mut cells, mut scratch) = ([Cells::NONE; MAX_SIZE], Scratch::<Mask, 128>::new());
        let padded = scratch.take(masks.len().next_multiple_of(16));
        padded[..masks.len()].copy_from_slice(masks);
        for (bit, plane) in cells[..count].iter_mut().enumerate() {
            *plane = Cells::having(simd, padded, 1 << bit);
        }
        Self { cells, count, has_changed: true }
    }

    /// Starts a round, and gives the cells that are in several planes.
    #[inline(always)]
    fn take_stock(&mut self, frame: &Frame<W>) -> Result<Cells<W>, Contradiction> {
        let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
        for &plane in &self.cells[..self.count] {
            (once, twice) = (once | plane, twice | once & plane);
        }
        self.has_changed = false;
        if once == frame.all { Ok(twice) } else { Err(Contradiction) }
    }

    #[inline(always)]
    fn keep(&mut self, plane: usize, cells: Cells<W>) {
        self.has_changed |= !(self.cells[plane] - cells).is_empty();
        self.cells[plane] = self.cells[plane] & cells;
    }

    /// Takes some cells from every other plane.
    #[inline(always)]
    fn place(&mut self, plane: usize, cells: Cells<W>) {
        if !cells.is_empty() {
            for other in (0..self.count).filter(|&other| other != plane) {
                self.keep(other, self.cells[other] - cells);
            }
        }
    }

    #[inline(always)]
    fn write(&self, before: &Self, masks: &mut [Mask]) {
        for bit in 0..self.count {
            (before.cells[bit] - self.cells[bit])
                .iter()
                .for_each(|cell| masks[cell] &= !(1 << bit));
        }
    }
}
