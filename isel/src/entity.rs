//! Typed indices, and the dense tables that they index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

/// A `u32` newtype that indexes a [`Table`].
pub trait Entity: Copy {
    /// The entity at this position.
    fn new(index: usize) -> Self;
    /// The entity's position.
    fn index(self) -> usize;
}

/// Declares an [`Entity`] that prints as `prefix` and its number.
macro_rules! entity {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// Stands for "none" where an `Option` would cost space.
            pub const NONE: Self = Self(u32::MAX);
        }

        impl $crate::entity::Entity for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, concat!($prefix, "{}"), self.0)
            }
        }
    };
}
pub(crate) use entity;

/// A vector indexed by one kind of entity.
#[derive(Clone, Debug)]
pub struct Table<K, V>(Vec<V>, PhantomData<K>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<K: Entity, V> Table<K, V> {
    /// A table of `count` copies of `value`.
    pub fn filled(count: usize, value: V) -> Self
    where
        V: Clone,
    {
        Self(vec![value; count], PhantomData)
    }

    /// An empty table with room for `count` values.
    pub fn with_capacity(count: usize) -> Self {
        Self(Vec::with_capacity(count), PhantomData)
    }

    /// Appends `value` and returns its key.
    #[inline]
    pub fn add(&mut self, value: V) -> K {
        self.0.push(value);
        K::new(self.0.len() - 1)
    }

    /// The keys that the table has now; it may grow during the iteration.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + use<K, V> {
        (0..self.0.len()).map(K::new)
    }

    /// Each key with its value.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        self.keys().zip(&self.0)
    }
}

impl<K, V> FromIterator<V> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<K: Entity, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<K: Entity, V> IndexMut<K> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0[key.index()]
    }
}

impl<K, V> Deref for Table<K, V> {
    type Target = Vec<V>;

    #[inline]
    fn deref(&self) -> &Vec<V> {
        &self.0
    }
}

impl<K, V> DerefMut for Table<K, V> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<V> {
        &mut self.0
    }
}

/// A run of items in a list that is kept elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Run {
    #[inline]
    pub(crate) fn new(start: usize, end: usize) -> Run {
        Run { start: start as u32, end: end as u32 }
    }

    /// Where `items` lie once they are appended to `list`.
    #[inline]
    pub(crate) fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Run {
        list.extend_from_slice(items);
        Run::new(list.len() - items.len(), list.len())
    }

    /// The items' indices.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A list of values for each key, all in one allocation.
pub struct Lists<K, V> {
    starts: Vec<u32>,
    values: Vec<V>,
    key: PhantomData<K>,
}

impl<K: Entity, V: Copy> Lists<K, V> {
    /// Groups `pairs` by their key, which is below `keys`, and keeps their order within each list.
    pub fn grouped(keys: usize, pairs: &[(K, V)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for (key, _) in pairs {
            starts[key.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut values = pairs.first().map_or(Vec::new(), |&(_, value)| vec![value; pairs.len()]);
        for &(key, value) in pairs.iter().rev() {
            let start = &mut starts[key.index()];
            *start -= 1;
            values[*start as usize] = value;
        }
        Self { starts, values, key: PhantomData }
    }

    /// The list of any key; those past the last have none.
    #[inline]
    pub fn get(&self, key: K) -> &[V] {
        if key.index() + 1 < self.starts.len() { &self[key] } else { &[] }
    }

    /// All the lists, one after another.
    pub fn values(&self) -> &[V] {
        &self.values
    }

    /// Where a key's list lies in [`Self::values`].
    #[inline]
    pub fn run(&self, key: K) -> Run {
        Run { start: self.starts[key.index()], end: self.starts[key.index() + 1] }
    }
}

impl<K: Entity, V> Index<K> for Lists<K, V> {
    type Output = [V];

    #[inline]
    fn index(&self, key: K) -> &[V] {
        &self.values[self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize]
    }
}
