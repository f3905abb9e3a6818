#nullable enable
namespace GasMirror
{
    /// <summary>The answer to <see cref="GasMirrorClient.ChooseUnit"/>.</summary>
    public readonly struct UnitChoice
    {
        internal UnitChoice(string unit, string refusal)
        {
            Unit = unit;
            Refusal = refusal;
        }

        /// <summary>The unit that was asked for.</summary>
        public string Unit { get; }

        /// <summary>Why it was not granted, in plain words, or empty.</summary>
        public string Refusal { get; }

        /// <summary>Whether the server granted it. <see cref="GasMirrorClient.OnPlayerChanged"/> tells when the player is there.</summary>
        public bool IsGranted => string.IsNullOrEmpty(Refusal);
    }
}
