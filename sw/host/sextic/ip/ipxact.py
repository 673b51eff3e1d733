"""A folder for Vivado's catalogue: IP-XACT of 2009, which is the edition that Vivado writes."""

from xml.etree.ElementTree import Element

from sextic.accel.field import Field
from sextic.accel.registers import REGISTERS, Register
from sextic.ip.block import ACCESS, EFFECTS, NOTICE, VERSION, Block, Port, fields_of, plain
from sextic.ip.xml_text import document, element
from sextic.machine.bus import WINDOW_BYTES

_NAMESPACES = {
    "xmlns:spirit": "http://www.spiritconsortium.org/XMLSchema/SPIRIT/1685-2009",
    "xmlns:xilinx": "http://www.xilinx.com",
}
# Our name for the interface, then the name and version of Vivado's definition of it.
_INTERFACES = {
    "apb3": ("s_apb", "apb", "1.0"),
    "ahb-lite": ("s_ahb", "ahblite", "2.0"),
    "axi4-lite": ("s_axi", "aximm", "1.0"),
    "wishbone": None,  # it has none, so these pins stay loose
}
# Where Vivado's name for a signal is not AMBA's.
_LOGICAL = {"HSEL": "SEL", "HREADY": "HREADY_IN", "HREADYOUT": "HREADY_OUT"}
_FAMILIES = ("spartan7", "artix7", "kintex7", "virtex7", "zynq", "kintexu", "virtexu")
_FAMILIES_PLUS = ("artixuplus", "kintexuplus", "virtexuplus", "zynquplus")
_HDL_VIEWS = {
    "xilinx_verilogsynthesis": "verilogSource:vivado.xilinx.com:synthesis",
    "xilinx_verilogbehavioralsimulation": "verilogSource:vivado.xilinx.com:simulation",
}
_EFFECT_TAGS = {"write": "modifiedWriteValue", "read": "readAction"}
_MAP = "registers"
_DIALOGUE = "xgui/sextic.tcl"
_DIALOGUE_TEXT = f"""\
# {NOTICE}
proc init_gui {{IPINST}} {{
    ipgui::add_param $IPINST -name Component_Name
}}
"""


def files(block: Block) -> dict[str, str]:
    """The text of each file, by its path in that folder."""
    source = f"hdl/{block.top}.v"
    name = f"sextic_{block.profile}_{block.bus.replace('-', '_')}"
    component = _node(
        "component",
        *_values(vendor="sextic", library="ip", name=name, version=VERSION),
        _node("busInterfaces", *_interfaces(block)),
        _node("memoryMaps", _memory_map()),
        _node("model", _node("views", *_views(block)), _node("ports", *map(_port, block.ports))),
        _node("fileSets", *_file_sets(source)),
        _node("description", block.summary),
        _node("parameters", _parameter("Component_Name", name, "PARAM_VALUE", resolve="user")),
        _node("vendorExtensions", _catalogue_entry(block)),
    )
    component.attrib |= _NAMESPACES
    return {"component.xml": document(component), source: block.verilog, _DIALOGUE: _DIALOGUE_TEXT}


def _node(tag: str, /, *content: Element | str | int, **attributes: str) -> Element:
    qualified = {f"spirit:{key}": value for key, value in attributes.items()}
    return element(f"spirit:{tag}", *content, **qualified)


def _values(**values: str | int) -> list[Element]:
    return [_node(tag, value) for tag, value in values.items()]


def _parameter(name: str, value: str, scope: str, **attributes: str) -> Element:
    setting = _node("value", value, id=f"{scope}.{name}", **attributes)
    return _node("parameter", _node("name", name), setting)


def _interface(
    name: str, kind: tuple[str, str, str], role: Element, pins: dict[str, str], **settings: str
) -> Element:
    """`kind` is the library, name and version of a definition. `pins` are by its signals."""
    library, definition, version = kind
    origin = {"vendor": "xilinx.com", "library": library, "version": version}
    maps = [
        _node(
            "portMap",
            _node("logicalPort", _node("name", logical)),
            _node("physicalPort", _node("name", physical)),
        )
        for logical, physical in pins.items()
    ]
    scope = f"BUSIFPARAM_VALUE.{name.upper()}"
    parameters = [_parameter(key, value, scope) for key, value in settings.items()]
    return _node(
        "busInterface",
        _node("name", name),
        _node("busType", name=definition, **origin),
        _node("abstractionType", name=f"{definition}_rtl", **origin),
        role,
        _node("portMaps", *maps),
        *([_node("parameters", *parameters)] if parameters else []),
    )


def _interfaces(block: Block) -> list[Element]:
    def signal(pin: str, kind: str, role: str, logical: str, **settings: str) -> Element:
        return _interface(pin, ("signal", kind, "1.0"), _node(role), {logical: pin}, **settings)

    clocked = {"ASSOCIATED_RESET": "reset"}
    found = []
    if bus := _INTERFACES[block.bus]:
        name, definition, version = bus
        clocked["ASSOCIATED_BUSIF"] = name
        pins = {
            _LOGICAL.get(port.name, port.name.removeprefix(f"{name}_").upper()): port.name
            for port in block.ports
            if port.name not in ("clk", "reset", "irq")
        }
        role = _node("slave", _node("memoryMapRef", memoryMapRef=_MAP))
        settings = {"PROTOCOL": "AXI4LITE"} if definition == "aximm" else {}
        found.append(_interface(name, ("interface", definition, version), role, pins, **settings))
    return [
        *found,
        signal("clk", "clock", "slave", "CLK", **clocked),
        signal("reset", "reset", "slave", "RST", POLARITY="ACTIVE_HIGH"),
        signal("irq", "interrupt", "master", "INTERRUPT", SENSITIVITY="LEVEL_HIGH"),
    ]


def _field(register: Register, field: Field) -> Element:
    node = _node(
        "field",
        *_values(name=field.name, description=plain(field.doc)),
        *_values(bitOffset=field.shift, bitWidth=field.width),
        *_values(volatile=str(register.volatile).lower(), access=ACCESS[register.access]),
    )
    if register.effect:
        cause, effect = EFFECTS[register.effect]
        node.append(_node(_EFFECT_TAGS[cause], effect))
    return node


def _register(register: Register) -> Element:
    reset = register.reset
    return _node(
        "register",
        *_values(name=register.name, description=plain(register.doc)),
        *_values(addressOffset=f"{register.offset:#04x}", size=32, access=ACCESS[register.access]),
        *([] if reset is None else [_node("reset", _node("value", f"{reset:#x}"))]),
        *(_field(register, field) for field in fields_of(register)),
    )


def _memory_map() -> Element:
    window = _node(
        "addressBlock",
        *_values(name="sextic", baseAddress=0, range=WINDOW_BYTES, width=32, usage="register"),
        *map(_register, REGISTERS),
    )
    return _node("memoryMap", _node("name", _MAP), window)


def _views(block: Block) -> list[Element]:
    def view(name: str, environment: str, **more: str) -> Element:
        fileset = _node("fileSetRef", _node("localName", f"{name}_view_fileset"))
        return _node("view", *_values(name=name, envIdentifier=environment, **more), fileset)

    return [
        *(view(*names, language="verilog", modelName=block.top) for names in _HDL_VIEWS.items()),
        view("xilinx_xpgui", ":vivado.xilinx.com:xgui.ui"),
    ]


def _port(port: Port) -> Element:
    wire = _node("wire", _node("direction", "in" if port.is_input else "out"))
    if port.width:
        wire.append(_node("vector", *_values(left=port.width - 1, right=0)))
    views = (_node("viewNameRef", view) for view in _HDL_VIEWS)
    wire.append(_node("wireTypeDefs", _node("wireTypeDef", _node("typeName", "wire"), *views)))
    return _node("port", _node("name", port.name), wire)


def _file_sets(source: str) -> list[Element]:
    def file_set(view: str, **file: str) -> Element:
        name = _node("name", f"{view}_view_fileset")
        return _node("fileSet", name, _node("file", *_values(**file)))

    return [
        *(file_set(view, name=source, fileType="verilogSource") for view in _HDL_VIEWS),
        file_set(
            "xilinx_xpgui", name=_DIALOGUE, fileType="tclSource", userFileType="XGUI_VERSION_2"
        ),
    ]


def _catalogue_entry(block: Block) -> Element:
    untried = {"xilinx:lifeCycle": "Beta"}
    families = (element("xilinx:family", name, **untried) for name in _FAMILIES + _FAMILIES_PLUS)
    return element(
        "xilinx:coreExtensions",
        element("xilinx:supportedFamilies", *families),
        element("xilinx:taxonomies", element("xilinx:taxonomy", "/UserIP")),
        element("xilinx:displayName", block.summary),
        element("xilinx:coreRevision", 1),
    )
