#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A request that has had no verdict.</summary>
    internal struct PendingRequest
    {
        public Request Request;
        public string Ability;
        public Guid Guid;

        /// <summary>Prediction was on when it was made.</summary>
        public bool Predicted;

        /// <summary>It was made before its ability was ready in the view.</summary>
        public bool Early;

        /// <summary>A later one has had its verdict.</summary>
        public bool Overtaken;

        /// <summary>How often it has been repeated on the unreliable channel.</summary>
        public int Repeats;

        /// <summary>It was sent only because something unpredicted may have made it legal.</summary>
        public bool Doubtful;

        public readonly uint Entity => Request.Entity;
        public readonly long Tick => Request.Tick;
        public readonly bool Stop => Request.Stop;
    }
}
