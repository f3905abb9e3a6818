#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A list that hands out its entries by reference. A reference holds until the list grows.</summary>
    internal sealed class Slice<T> where T : struct
    {
        private readonly int firstCapacity;
        private T[] items = Array.Empty<T>();

        /// <summary>Makes a list that takes no storage until its first entry.</summary>
        public Slice(int firstCapacity = 4) => this.firstCapacity = firstCapacity;

        /// <summary>Makes a list that has its storage at once, so that its first use in play allocates nothing.</summary>
        public static Slice<T> Reserved(int capacity) => new Slice<T> { items = new T[capacity] };

        /// <summary>Tests an entry. The query is an argument so that a lambda can be static, and allocate nothing.</summary>
        public delegate bool Match<TQuery>(in T item, TQuery query);

        public int Count { get; private set; }

        public Span<T> Span => new Span<T>(items, 0, Count);

        public ref T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) ThrowOutOfRange();
                return ref items[index];
            }
        }

        public Span<T>.Enumerator GetEnumerator() => Span.GetEnumerator();

        /// <summary>Returns where the first entry that matches is, or -1.</summary>
        public int FindIndex<TQuery>(TQuery query, Match<TQuery> matches)
        {
            for (int i = 0; i < Count; i++)
            {
                if (matches(items[i], query)) return i;
            }
            return -1;
        }

        /// <summary>Returns where the entry with a key is, or belongs, in a short list that is sorted by that key.</summary>
        public int Search(int key, Func<T, int> keyOf, out bool found)
        {
            int i = 0;
            while (i < Count && keyOf(items[i]) < key) i++;
            found = i < Count && keyOf(items[i]) == key;
            return i;
        }

        public void Add(in T item)
        {
            Reserve(Count + 1);
            items[Count++] = item;
        }

        public void Insert(int index, T item)
        {
            Reserve(Count + 1);
            Array.Copy(items, index, items, index + 1, Count - index);
            items[index] = item;
            Count++;
        }

        public void RemoveAt(int index) => RemoveRange(index, 1);

        public void RemoveRange(int index, int count)
        {
            Array.Copy(items, index + count, items, index, Count - index - count);
            Count -= count;
        }

        public void Clear() => Count = 0;

        /// <summary>Cuts the list short, or lengthens it with zeroed entries.</summary>
        public void Resize(int count)
        {
            if (count > Count)
            {
                Reserve(count);
                Array.Clear(items, Count, count - Count);
            }
            Count = count;
        }

        public void CopyFrom(Slice<T> src)
        {
            Reserve(src.Count);
            Count = src.Count;
            if (Count > 0) Array.Copy(src.items, items, Count);
        }

        private void Reserve(int count)
        {
            if (count > items.Length) Array.Resize(ref items, Math.Max(count, Math.Max(2 * items.Length, firstCapacity)));
        }

        // Apart, so that the indexer can be inlined.
        private static void ThrowOutOfRange() => throw new ArgumentOutOfRangeException(null, "the index is outside the list");
    }
}
