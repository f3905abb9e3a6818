#nullable enable

namespace GasMirror.Arena
{
    /// <summary>Names from the arena's game files. For your own game, use Tools > gasmirror > Generate Constants.</summary>
    public static class Names
    {
        /// <summary>The mage's ability.</summary>
        public const string Firebolt = "Firebolt";

        internal const string Health = "Health", Mana = "Mana";
    }
}
