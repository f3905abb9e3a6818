#nullable enable
using UnityEngine;
#if ENABLE_INPUT_SYSTEM && MOBA_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace GasMirror.Moba
{
    /// <summary>This frame's keys and mouse, from whichever of Unity's input systems is on.</summary>
    internal struct MobaInput
    {
        public bool Left, Right, Forward, Back, Go, Halt, NextHero, Connect;
        /// <summary>The number key that went down, or 0.</summary>
        public int Slot;
        public Vector3 Pointer;

        public readonly Vector3 Direction => new Vector3((Right ? 1 : 0) - (Left ? 1 : 0), 0, (Forward ? 1 : 0) - (Back ? 1 : 0));

        public static MobaInput Read()
        {
#if ENABLE_LEGACY_INPUT_MANAGER
            return FromInputManager();
#elif ENABLE_INPUT_SYSTEM && MOBA_INPUT_SYSTEM
            return FromInputSystem();
#else
            return default;
#endif
        }

        static int SlotOf(bool one, bool two, bool three, bool four) => one ? 1 : two ? 2 : three ? 3 : four ? 4 : 0;

#if ENABLE_LEGACY_INPUT_MANAGER
        static MobaInput FromInputManager() => new MobaInput
        {
            Left = Input.GetKey(KeyCode.A),
            Right = Input.GetKey(KeyCode.D),
            Forward = Input.GetKey(KeyCode.W),
            Back = Input.GetKey(KeyCode.S),
            Go = Input.GetKey(KeyCode.Mouse1),
            Halt = Input.GetKeyDown(KeyCode.Space),
            NextHero = Input.GetKeyDown(KeyCode.Tab),
            Connect = Input.GetKeyDown(KeyCode.Return),
            Slot = SlotOf(
                Input.GetKeyDown(KeyCode.Alpha1), Input.GetKeyDown(KeyCode.Alpha2), Input.GetKeyDown(KeyCode.Alpha3), Input.GetKeyDown(KeyCode.Alpha4)),
            Pointer = Input.mousePosition,
        };
#endif

#if ENABLE_INPUT_SYSTEM && MOBA_INPUT_SYSTEM
        static MobaInput FromInputSystem()
        {
            Keyboard keys = Keyboard.current;
            Mouse mouse = Mouse.current;
            if (keys == null || mouse == null) return default;
            return new MobaInput
            {
                Left = keys.aKey.isPressed,
                Right = keys.dKey.isPressed,
                Forward = keys.wKey.isPressed,
                Back = keys.sKey.isPressed,
                Go = mouse.rightButton.isPressed,
                Halt = keys.spaceKey.wasPressedThisFrame,
                NextHero = keys.tabKey.wasPressedThisFrame,
                Connect = keys.enterKey.wasPressedThisFrame,
                Slot = SlotOf(
                    keys.digit1Key.wasPressedThisFrame, keys.digit2Key.wasPressedThisFrame, keys.digit3Key.wasPressedThisFrame, keys.digit4Key.wasPressedThisFrame),
                Pointer = mouse.position.ReadValue(),
            };
        }
#endif
    }
}
