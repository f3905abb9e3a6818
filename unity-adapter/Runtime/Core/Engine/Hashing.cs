#nullable enable

namespace GasMirror.Core
{
    internal static class Hashing
    {
        // Mix folds words into a hash. The first is scrambled too, or small pairs such as (1, 2) and (2, 1) would collide.
        public static ulong Mix(ulong a, ulong b) => Scramble(Scramble(a) ^ b);
        public static ulong Mix(ulong a, ulong b, ulong c) => Scramble(Mix(a, b) ^ c);
        public static ulong Mix(ulong a, ulong b, ulong c, ulong d) => Scramble(Mix(a, b, c) ^ d);
        public static ulong Mix(ulong a, ulong b, ulong c, ulong d, ulong e) => Scramble(Mix(a, b, c, d) ^ e);
        public static ulong Mix(ulong a, ulong b, ulong c, ulong d, ulong e, ulong f) => Scramble(Mix(a, b, c, d, e) ^ f);

        /// <summary>One step of SplitMix64.</summary>
        private static ulong Scramble(ulong h)
        {
            unchecked
            {
                h += 0x9e3779b97f4a7c15;
                h = (h ^ (h >> 30)) * 0xbf58476d1ce4e5b9;
                h = (h ^ (h >> 27)) * 0x94d049bb133111eb;
                return h ^ (h >> 31);
            }
        }
    }
}
