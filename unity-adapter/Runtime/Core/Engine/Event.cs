#nullable enable
using System;

namespace GasMirror.Core
{
    internal struct Event
    {
        public EventKind Kind;
        public long Tick;
        /// <summary>Entity is whom it happened to. Other is the source of an effect, the target of an ability, the killer.</summary>
        public uint Entity, Other;
        public int Def;
        /// <summary>That of Def. It is set only in what the predictor hands out.</summary>
        public string Name;
        public Key Key;
        public Guid GUID;
        /// <summary>The identity of the instance, execution, object or cue.</summary>
        public ulong ID;
        public uint Object;

        public Reason Reason;
        public Value Value, Old;
        /// <summary>The attribute that Value is a change of, if Measured.</summary>
        public int Attr;
        public bool Measured;
        /// <summary>This client cannot know the Value of this gameplay event.</summary>
        public bool Hidden;
        public Vec Position;
        public long Early; // verdicts
        public long Age; // of an area at its pulse

        public bool Critical, Predicted, Resumed;
    }
}
